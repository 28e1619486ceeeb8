#pragma once

// Everything but `mpi.hpp`, `kernel.hpp` and `nvshmem.hpp`, which need another library's header or compiler.
#include "brickfield/array.hpp"
#include "brickfield/brick.hpp"
#include "brickfield/collectives.hpp"
#include "brickfield/descriptor.hpp"
#include "brickfield/device.hpp"
#include "brickfield/device_info.hpp"
#include "brickfield/error.hpp"
#include "brickfield/fft.hpp"
#include "brickfield/field.hpp"
#include "brickfield/geometry.hpp"
#include "brickfield/kind.hpp"
#include "brickfield/one_sided.hpp"
#include "brickfield/plan.hpp"
#include "brickfield/symmetric.hpp"
#include "brickfield/team.hpp"
#include "brickfield/type.hpp"
