#include "bake/platform/isolation.h"

#include <gtest/gtest.h>

#include <csignal>
#include <stdexcept>

namespace navbake::testing {
namespace {

TEST(Isolation, AResultOfAnySizeComesBack) {
  for (const std::size_t size : {0U, 3'000'000U}) {
    EXPECT_EQ(runIsolated([&] { return std::string(size, 'a'); }, std::chrono::seconds(60)), std::string(size, 'a'));
  }
}

TEST(Isolation, ACrashAnExceptionAndAnEndlessLoopGiveNothing) {
  const auto attempt = [](const std::function<std::string()>& work) {
    return runIsolated(work, std::chrono::seconds(1));
  };
  EXPECT_FALSE(attempt([] { return std::to_string(std::raise(SIGSEGV)); }));
  EXPECT_FALSE(attempt([]() -> std::string { throw std::runtime_error("no"); }));
  EXPECT_FALSE(attempt([] {
    for (volatile bool going = true; going;) going = true;
    return std::string();
  }));
}

}  // namespace
}  // namespace navbake::testing
