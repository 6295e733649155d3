// The kernels' own source, compiled for the host. The build lists every .cu file of the program in this
// header.
#include "device_sources.h"
