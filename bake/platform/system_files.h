// What writing a file safely needs beyond the standard library. posix/ and windows/ each provide it.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>

namespace navbake {

/// Whether the path stands for a stream that the process has open, as /dev/stdout does.
bool isOwnStream(const std::filesystem::path& path);
bool mayWrite(const std::filesystem::path& path);

// These leave the cause of a failure in errno.

/// Fails if the file is there already.
std::FILE* createFile(const std::filesystem::path& path);
/// Opens a device, a pipe or a stream of the process's own.
std::FILE* openDevice(const std::filesystem::path& path);
bool syncToDisk(std::FILE* file);
/// Gives a file the permissions, the access control list and, where allowed, the owner of another, if that exists.
bool keepPermissions(const std::filesystem::path& old, std::FILE* file);

/// Takes the lock of a folder, and gives what releases it. Calls `beforeWaiting` if another process holds it.
std::function<void()> lockFolder(const std::filesystem::path& folder, const std::function<void()>& beforeWaiting);

}  // namespace navbake
