// Lets a kernel be built with components or without.
#pragma once

#ifdef COMPONENTS
#include "components/near.h"
#else
typedef int Components;
typedef int Near;
#define COMPONENT_PARAMETERS const uint2 squares
#define BEGIN_COMPONENTS 0
#endif
