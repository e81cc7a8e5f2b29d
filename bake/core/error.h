// The two failures that a user can mend. Any other exception is a fault in navbake.
#pragma once

#include <stdexcept>

namespace navbake {

/// A bad file, setting or request. The message names the file, the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A result could not be written. Whatever stood at its path is unchanged.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace navbake
