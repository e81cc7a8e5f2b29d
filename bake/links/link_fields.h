// The parts of links, for ByteWriter and ByteReader.
#pragma once

#include "bake/links/brinks.h"
#include "bake/links/scout.h"
#include "bake/surface/surface_fields.h"

namespace navbake {

NAVBAKE_FIELDS(Brink, spot, outward, halfLength, lip, minor);
NAVBAKE_FIELDS(Link, type, route, action);
NAVBAKE_FIELDS(Hop, from, to, length, type, width, weakness, throughDoor, usable);

}  // namespace navbake
