// A shard's first line is "navbake-shard I/N", the hashes of the build, the level and the settings, and the number of
// entries. An entry is one stage of one tile: a line with its key, size and hash, and then its bytes. Each line ends
// with its own hash. A shard holds no graph, since that depends on what the starts reach in the whole level.
#include "bake/pipeline/stores/shards.h"

#include <array>
#include <fstream>
#include <sstream>
#include <utility>

#include "bake/core/digest.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/read_file.h"

namespace navbake {
namespace {

constexpr std::string_view kShardMark = "navbake-shard ";

std::string nameOf(TileShare share) { return std::to_string(share.index + 1) + "/" + std::to_string(share.count); }

/// Ends a line with its own digest.
std::string sealed(const std::string& line) { return line + " " + digestOf(line) + "\n"; }

/// The words of a line that `sealed` made, or a stream that has failed.
std::istringstream takeSealedLine(std::istream& in) {
  std::array<char, 256> buffer{};
  in.getline(buffer.data(), buffer.size());
  const std::string line = in.good() ? buffer.data() : "";
  const std::string words = line.substr(0, line.rfind(' '));
  return std::istringstream(sealed(words) == line + "\n" ? words : "");
}

std::optional<std::string> takeTile(std::istream& in, std::size_t size, const std::string& digest) {
  std::string bytes(size, '\0');
  if (!in.read(bytes.data(), std::ssize(bytes)) || digestOf(bytes) != digest) return std::nullopt;
  return bytes;
}

}  // namespace

std::optional<std::string> ShardWriter::load(const std::string& key) {
  std::optional<std::string> bytes = cache_ == nullptr ? std::nullopt : cache_->load(key);
  const std::scoped_lock lock(mutex_);
  if (bytes) tiles_[key] = *bytes;
  return bytes;
}

void ShardWriter::save(const std::string& key, const std::string& bytes) {
  if (cache_ != nullptr) cache_->save(key, bytes);
  const std::scoped_lock lock(mutex_);
  tiles_[key] = bytes;
}

void ShardWriter::write(TileShare share, const ShardOrigin& origin,
                        const std::function<void(std::string_view)>& sink) const {
  sink(sealed(std::string(kShardMark) + joined(std::array{nameOf(share), origin.build, origin.level, origin.settings,
                                                          std::to_string(tiles_.size())},
                                               " ")));
  for (const auto& [key, bytes] : tiles_) {
    sink(sealed(joined(std::array{key, std::to_string(bytes.size()), digestOf(bytes)}, " ")));
    sink(bytes);
  }
}

bool isShardFile(const std::filesystem::path& path) {
  std::error_code error;
  return path.extension() == ".navshard" ||
         (std::filesystem::is_regular_file(path, error) && readStartOf(path, kShardMark.size()) == kShardMark);
}

ShardSet::ShardSet(std::span<const std::filesystem::path> files) {
  for (const std::filesystem::path& file : files) add(file);
  requireWhole();
}

void ShardSet::add(const std::filesystem::path& file) {
  requireReadable(file, ~std::uintmax_t{0});
  std::ifstream in(file, std::ios::binary);
  std::size_t offset = 0;
  const auto require = [&](bool holds) {
    if (holds) return;
    throw InputError(file.string() + ": the shard is damaged or cut short after byte " + std::to_string(offset) +
                     "; bake it again");
  };
  Shard shard{file};
  std::string mark;
  char slash = 0;
  std::size_t tiles = 0;
  std::istringstream header = takeSealedLine(in);
  header >> mark >> shard.share.index >> slash >> shard.share.count >> shard.origin.build >> shard.origin.level >>
      shard.origin.settings >> tiles;
  --shard.share.index;
  require(!header.fail() && shard.share.index < shard.share.count && shard.share.count <= kMostShards);
  for (; tiles > 0; --tiles) {
    std::string key;
    Extent extent{shards_.size()};
    std::istringstream line = takeSealedLine(in);
    line >> key >> extent.size >> extent.digest;
    require(!line.fail() && extent.size < std::filesystem::file_size(file));
    offset = extent.offset = static_cast<std::size_t>(in.tellg());
    require(takeTile(in, extent.size, extent.digest).has_value());
    offset += extent.size;
    tiles_[key] = std::move(extent);
  }
  require(in.peek() == std::ifstream::traits_type::eof());
  shards_.push_back(std::move(shard));
}

void ShardSet::requireWhole() const {
  if (shards_.empty()) throw InputError("no shard is given");
  const Shard& first = shards_[0];
  std::vector<const Shard*> found(first.share.count);
  for (const Shard& shard : shards_) {
    const Shard* other =
        shard.share.count == first.share.count ? std::exchange(found[shard.share.index], &shard) : &first;
    if (other == nullptr) continue;
    throw InputError(shard.file.string() + ": is shard " + nameOf(shard.share) + ", and " + other->file.string() +
                     " is shard " + nameOf(other->share) + "; give each shard of one bake once");
  }
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i] == nullptr) missing.push_back(nameOf({i, found.size()}));
  }
  if (missing.size() == 1) throw InputError("shard " + missing[0] + " is missing");
  if (!missing.empty()) throw InputError("shards " + joined(missing) + " are missing");
}

void ShardSet::requireFrom(const ShardOrigin& origin) const {
  for (const Shard& shard : shards_) {
    const auto requireSame = [&](const std::string ShardOrigin::* part, const char* cause) {
      if (shard.origin.*part == origin.*part) return;
      throw InputError(shard.file.string() + ": shard " + nameOf(shard.share) + " is from other inputs: " + cause);
    };
    requireSame(&ShardOrigin::build, "another build of navbake made it");
    requireSame(&ShardOrigin::level, "the level, or how it is read, differs");
    requireSame(&ShardOrigin::settings, "the settings differ");
  }
}

std::optional<std::string> ShardSet::load(const std::string& key) {
  const auto found = tiles_.find(key);
  if (found == tiles_.end()) return std::nullopt;
  const Extent& extent = found->second;
  std::ifstream in(shards_[extent.shard].file, std::ios::binary);
  return takeTile(in.seekg(static_cast<std::streamoff>(extent.offset)), extent.size, extent.digest);
}

}  // namespace navbake
