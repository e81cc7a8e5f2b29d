// Loading from files, which a build for WebAssembly leaves out.
#ifndef __wasi__
#include <fstream>

#include "bake/platform/file_fault.h"
#include "bake/runtime/load.h"

namespace navbake {
namespace {

Result<ByteSource> sourceOfFile(const std::filesystem::path& path) {
  if (auto fault = faultInReading(path)) return Failure{std::move(*fault)};
  const auto file = std::make_shared<std::ifstream>(path, std::ios::binary | std::ios::ate);
  const auto size = static_cast<std::uint64_t>(std::max<std::streamoff>(file->tellg(), 0));
  return ByteSource{utf8Of(path), size, [file, size](std::uint64_t offset, std::size_t count) {
                      std::string bytes(
                          static_cast<std::size_t>(std::min<std::uint64_t>(count, size - std::min(size, offset))),
                          '\0');
                      file->clear();
                      file->seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
                      bytes.resize(static_cast<std::size_t>(file->gcount()));
                      return bytes;
                    }};
}

}  // namespace

Result<NavGraph> loadGraph(const std::filesystem::path& path, const GraphChoice& choice) {
  const Result<ByteSource> file = sourceOfFile(path);
  return file ? loadGraph(*file, choice) : Failure{file.error()};
}

Result<NavGraph> openPack(const std::filesystem::path& path, const GraphChoice& choice) {
  Result<ByteSource> file = sourceOfFile(path);
  return file ? openPack(*std::move(file), choice) : Failure{file.error()};
}

}  // namespace navbake
#endif
