#pragma once

// Everything but `brickfield/mpi.hpp`, which needs MPI's own header.
#include "brickfield/array.hpp"
#include "brickfield/brick.hpp"
#include "brickfield/descriptor.hpp"
#include "brickfield/device.hpp"
#include "brickfield/device_info.hpp"
#include "brickfield/error.hpp"
#include "brickfield/fft.hpp"
#include "brickfield/field.hpp"
#include "brickfield/geometry.hpp"
#include "brickfield/kind.hpp"
#include "brickfield/plan.hpp"
#include "brickfield/team.hpp"
#include "brickfield/type.hpp"
