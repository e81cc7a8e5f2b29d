// The page of bake/tools/viewer/page/, with a level's data in it. bake/tools/viewer/page/src/model/page_data.js
// describes the data.
#pragma once

#include <span>

#include "bake/model/graph.h"
#include "formats/graph/xml_text.h"

namespace navbake {

/// Something that was left out of a graph, in the working frame.
struct ShownRejection {
  std::string agent;
  std::string sector;  ///< empty if it is not known
  std::optional<EdgeType> type;
  std::vector<Vec3> route;
  std::string reason;
  std::optional<Vec3> at;
};

/// Where one agent of a simulation went, in the working frame.
struct ShownTrack {
  std::string name;
  std::string behaviour;
  std::string outcome;
  double radius = 0;
  std::vector<Vec3> feet;
  std::vector<double> teleports;  ///< their times, in seconds
  double seconds = 0;             ///< when it arrived or was found to be stuck
  std::string cause;              ///< of being stuck
};

struct ViewerContents {
  std::string title;
  std::span<const Graph> graphs;
  const Scene* level = nullptr;
  std::vector<ShownRejection> rejections;
  std::vector<ShownTrack> tracks;
  double trackInterval = 0;  ///< between their points, in seconds
};

/// Throws InputError if the program was built without the viewer.
void writeViewerPage(const ViewerContents& contents, const TextSink& sink);

/// The page with no data; empty if there is none. The build makes it.
const char* viewerTemplate();

}  // namespace navbake
