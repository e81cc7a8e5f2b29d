// Loading Assimp and libzip takes 4 ms, which is a seventh of a small bake, and many levels need neither. So their C
// functions are looked up as they are called. The build names each library's file, and the linker then leaves it out.
#pragma once

#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

#include "bake/core/error.h"
#include "bake/platform/shared_library.h"

namespace navbake {

inline SharedLibrary loadFromSystem(const std::string& file) {
  try {
    return SharedLibrary(file, SharedLibrary::Where::kInSystem);
  } catch (const std::runtime_error& error) {
    throw InputError("this kind of file needs the library " + file + "; install it (" + error.what() + ")");
  }
}

/// Stands in for a function of the library that `LibraryOf` loads, and is called as that function is.
template <class Function, const SharedLibrary& LibraryOf()>
struct OnDemand {
  const char* name;

  operator Function*() const { return LibraryOf().template function<Function>(name); }
};

}  // namespace navbake

// NOLINTBEGIN(bugprone-macro-parentheses): the name is being declared
#define NAVBAKE_STAND_IN(unused, library, name) \
  constexpr OnDemand<decltype(::name), library> name{BOOST_PP_STRINGIZE(name)};
// NOLINTEND(bugprone-macro-parentheses)

/// Hides these global functions, within the namespace, by stand-ins that load `file` when one is first called.
#define NAVBAKE_LOAD_ON_DEMAND(library, file, ...)            \
  const SharedLibrary& library() {                            \
    static const SharedLibrary loaded = loadFromSystem(file); \
    return loaded;                                            \
  }                                                           \
  BOOST_PP_SEQ_FOR_EACH(NAVBAKE_STAND_IN, library, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))
