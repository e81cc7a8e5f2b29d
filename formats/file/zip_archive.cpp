#include "formats/file/zip_archive.h"

#include <zip.h>

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/file/on_demand.h"

namespace navbake {
namespace {

#ifdef NAVBAKE_ZIP_FILE
NAVBAKE_LOAD_ON_DEMAND(libzip, NAVBAKE_ZIP_FILE, zip_close, zip_discard, zip_error_fini, zip_error_init,
                       zip_error_strerror, zip_fclose, zip_file_get_external_attributes, zip_file_replace,
                       zip_file_set_external_attributes, zip_file_set_mtime, zip_fopen_index, zip_fread,
                       zip_get_num_entries, zip_open_from_source, zip_set_file_compression, zip_source_buffer,
                       zip_source_buffer_create, zip_source_close, zip_source_free, zip_source_keep, zip_source_open,
                       zip_source_read, zip_source_stat, zip_stat_index, zip_strerror)
#endif

bool leadsOut(const std::string& name) {
  return name.starts_with('/') || (name.size() > 1 && name[1] == ':') ||
         ("/" + name + "/").find("/../") != std::string::npos;
}

}  // namespace

/// An open archive over bytes that must outlive it.
class ZipArchive::Handle {
 public:
  Handle(std::string_view bytes, const std::string& source)
      : source_(source), data_(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free) {
    if (!data_) throw std::bad_alloc();
    zip_error_t error;
    zip_error_init(&error);
    archive_.reset(zip_open_from_source(data_.get(), 0, &error));
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (!archive_) throw InputError(source_ + ": the zip archive is damaged or cut short (" + cause + ")");
    zip_source_keep(data_.get());  // the archive has taken over one reference
  }

  [[nodiscard]] zip_t* get() const { return archive_.get(); }

  [[nodiscard]] zip_stat_t statOf(std::uint64_t index) const {
    zip_stat_t stat{};
    check(zip_stat_index(get(), index, 0, &stat) == 0, "the list of files");
    return stat;
  }

  void check(bool succeeded, const std::string& part) const {
    if (!succeeded) throw InputError(source_ + ": " + part + " cannot be read (" + zip_strerror(get()) + ")");
  }

  /// Applies the changes, and returns the new bytes.
  std::string finish() {
    check(zip_close(get()) == 0, "the archive");
    static_cast<void>(archive_.release());  // NOLINT(bugprone-unused-return-value): closing freed it
    zip_stat_t stat{};
    if (zip_source_stat(data_.get(), &stat) != 0 || zip_source_open(data_.get()) != 0) throw std::bad_alloc();
    std::string bytes(stat.size, '\0');
    const bool whole = zip_source_read(data_.get(), bytes.data(), bytes.size()) == std::ssize(bytes);
    zip_source_close(data_.get());
    if (!whole) throw std::bad_alloc();
    return bytes;
  }

 private:
  const std::string& source_;
  std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> data_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
};

bool isZip(std::string_view bytes) { return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06"); }

ZipArchive::ZipArchive(std::string bytes, std::string source)
    : bytes_(std::move(bytes)), source_(std::move(source)), handle_(std::make_unique<Handle>(bytes_, source_)) {
  std::uint64_t unpacked = 0;
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(handle_->get(), 0));
  for (std::uint64_t index = 0; index < count; ++index) {
    const zip_stat_t stat = handle_->statOf(index);
    std::string name = stat.name;
    std::ranges::replace(name, '\\', '/');
    if (leadsOut(name)) throw InputError(source_ + ": the entry " + inQuotes(name) + " leads out of the archive");
    if (stat.size > kLargestUnpacked - unpacked) {
      throw InputError(source_ + ": with " + inQuotes(name) + " the archive unpacks to more than the limit of " +
                       std::to_string(kLargestUnpacked >> 20U) + " MiB");
    }
    unpacked += stat.size;
    if (name.starts_with("./")) name.erase(0, 2);
    if (!name.ends_with('/')) files_[name] = index;
  }
}

ZipArchive::~ZipArchive() = default;

std::optional<std::string> ZipArchive::read(const std::string& name) const {
  const auto found = files_.find(name);
  if (found == files_.end()) return std::nullopt;
  const std::uint64_t size = handle_->statOf(found->second).size;
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(handle_->get(), found->second, 0),
                                                               zip_fclose);
  handle_->check(file != nullptr, inQuotes(name));
  // A part at a time, since the stated size may be false. The checksum is tested at the end.
  std::string contents;
  std::string part(1U << 16U, '\0');
  for (zip_int64_t got = 1; got > 0;) {
    got = zip_fread(file.get(), part.data(), part.size());
    contents.append(part, 0, static_cast<std::size_t>(std::max<zip_int64_t>(got, 0)));
    if (got < 0 || contents.size() > size) throw InputError(source_ + ": the entry " + inQuotes(name) + " is damaged");
  }
  return contents;
}

std::string ZipArchive::with(const std::string& name, std::string_view contents) const {
  Handle copy(bytes_, source_);
  const std::uint64_t index = files_.at(name);
  const zip_stat_t old = copy.statOf(index);
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_file_get_external_attributes(copy.get(), index, 0, &system, &attributes);
  zip_source_t* data = zip_source_buffer(copy.get(), contents.data(), contents.size(), 0);
  if (data == nullptr || zip_file_replace(copy.get(), index, data, 0) != 0) {
    zip_source_free(data);
    copy.check(false, inQuotes(name));
  }
  // The old time, so that the same bake gives the same bytes.
  copy.check(zip_file_set_mtime(copy.get(), index, old.mtime, 0) == 0 &&
                 zip_file_set_external_attributes(copy.get(), index, 0, system, attributes) == 0 &&
                 zip_set_file_compression(copy.get(), index,
                                          old.comp_method == ZIP_CM_STORE ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 6) == 0,
             inQuotes(name));
  return copy.finish();
}

}  // namespace navbake
