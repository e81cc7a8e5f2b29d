// These also run on Windows.
#include "bake/platform/atomic_file.h"

#include <gtest/gtest.h>

#include <fstream>
#include <random>

#include "bake/core/error.h"

namespace navbake::testing {
namespace {

class AtomicFiles : public ::testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  /// Gives whether the file changed.
  bool save(std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
    return !file.wasUnchanged();
  }

  [[nodiscard]] std::string saved() const {
    std::ifstream in(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
  }

  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("navbake " + std::to_string(std::random_device()()));
  std::filesystem::path path = folder / u8"côte 城.xml";
};

TEST_F(AtomicFiles, AFileIsReplacedByteForByteAndOnlyIfItDiffers) {
  const FolderLock lock(path, [] { ADD_FAILURE() << "nothing else holds the lock"; });
  EXPECT_TRUE(save("a\nb\r\n"));
  EXPECT_FALSE(save("a\nb\r\n"));
  EXPECT_TRUE(save("a\nc\r\n"));
  EXPECT_EQ(saved(), "a\nc\r\n");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
}

TEST_F(AtomicFiles, WhatIsNotCommittedLeavesNothing) {
  save("old");
  AtomicFile(path).write("new");
  EXPECT_EQ(saved(), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
}

TEST_F(AtomicFiles, AReadOnlyFileAFolderAndAMissingFolderAreRefused) {
  using std::filesystem::perms;
  save("old");
  std::filesystem::permissions(path, perms::owner_read);
  EXPECT_THROW(save("new"), OutputError);
  std::filesystem::permissions(path, perms::owner_all);
  EXPECT_THROW(AtomicFile{folder}, OutputError);
  EXPECT_THROW(AtomicFile{folder / "no" / "file"}, OutputError);
}

}  // namespace
}  // namespace navbake::testing
