#include "bake/platform/system_files.h"

#include <aclapi.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>
#include <string>

namespace navbake {

bool isOwnStream(const std::filesystem::path& /*path*/) { return false; }

bool mayWrite(const std::filesystem::path& path) { return ::_waccess(path.c_str(), 2) == 0; }

std::FILE* createFile(const std::filesystem::path& path) {
  const int descriptor = ::_wopen(path.c_str(), _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : ::_fdopen(descriptor, "wb");
}

std::FILE* openDevice(const std::filesystem::path& path) { return ::_wfopen(path.c_str(), L"wb"); }

bool syncToDisk(std::FILE* file) { return ::_commit(::_fileno(file)) == 0; }

bool keepPermissions(const std::filesystem::path& old, std::FILE* file) {
  PACL list = nullptr;
  PSECURITY_DESCRIPTOR security = nullptr;
  // This fails if there is no such file, or if its file system has no permissions.
  if (::GetNamedSecurityInfoW(old.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, &list, nullptr,
                              &security) != ERROR_SUCCESS) {
    return true;
  }
  SECURITY_DESCRIPTOR_CONTROL control = 0;
  DWORD revision = 0;
  ::GetSecurityDescriptorControl(security, &control, &revision);
  const SECURITY_INFORMATION inheriting =
      (control & SE_DACL_PROTECTED) != 0 ? PROTECTED_DACL_SECURITY_INFORMATION : UNPROTECTED_DACL_SECURITY_INFORMATION;
  HANDLE fresh = ::ReOpenFile(reinterpret_cast<HANDLE>(::_get_osfhandle(::_fileno(file))), READ_CONTROL | WRITE_DAC,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, 0);
  const DWORD result =
      ::SetSecurityInfo(fresh, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheriting, nullptr, nullptr, list, nullptr);
  ::CloseHandle(fresh);
  ::LocalFree(security);
  errno = EACCES;
  return result == ERROR_SUCCESS || result == ERROR_NOT_SUPPORTED;
}

/// Windows cannot lock a folder, so a mutex that is named after it stands in. That serves the processes of one machine.
std::function<void()> lockFolder(const std::filesystem::path& folder, const std::function<void()>& beforeWaiting) {
  std::error_code error;
  std::wstring name = std::filesystem::weakly_canonical(folder, error).wstring();
  ::CharLowerW(name.data());
  name = L"Global\\navbake-" + std::to_wstring(std::hash<std::wstring>()(name));
  HANDLE mutex = ::CreateMutexW(nullptr, FALSE, name.c_str());
  if (mutex == nullptr) return [] {};
  if (::WaitForSingleObject(mutex, 0) == WAIT_TIMEOUT) {
    beforeWaiting();
    ::WaitForSingleObject(mutex, INFINITE);
  }
  return [mutex] {
    ::ReleaseMutex(mutex);
    ::CloseHandle(mutex);
  };
}

}  // namespace navbake
