#pragma once

#include "formats/crystal/element.h"

namespace navbake::crystal {

/// The numbers of a <renderbuffer> or an <indexbuffer>.
struct Buffer {
  std::vector<double> values;
  std::size_t components = 1;  ///< of each element
};

/// From the element's own children, or from the binary file that it names.
Buffer readBuffer(const Element& element, const FileFinder& find);

}  // namespace navbake::crystal
