#include "bake/core/bytes.h"

#include <stdexcept>

namespace navbake {

void ByteReader::requireWhole() const {
  if (cutShort_) throw std::length_error("cut short");
}

}  // namespace navbake
