// Stands in for the CUDA runtime where there is no toolkit. The translator only parses, so
// declarations do, and only those whose types bear on the analysis are exact: every other API name
// that a tree uses is declared loosely, from the mappings. A name counts as declared once it is a
// word in any stand-in, comments included.
#pragma once

#define CUDART_VERSION 12000
#define CUDA_VERSION 12000
#define __CUDART_API_VERSION 12000

// Programs test these to learn which of the toolkit's headers they have.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __HOST_DEFINES_H__
#define __VECTOR_TYPES_H__

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "parts/attributes.h"
#include "parts/loose_types.h"
#include "parts/vectors.h"

#include "parts/api_types.h"

#include "parts/api.h"

#ifdef __CUDA__
#include "parts/c_library.h"
#include "parts/intrinsics.h"
#include "parts/legacy_atomics.h"
#include "parts/math.h"
#include "parts/packed_integers.h"
#include "parts/textures.h"
#endif

#include <loose_declarations.h>
