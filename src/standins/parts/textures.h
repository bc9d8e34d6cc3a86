// Reading textures, and reading and writing surfaces. Coordinates do not bear on the analysis.
#pragma once

#define __CU2HIP_IMAGE_READ(name)                        \
  template <class T, class... Place>                     \
  __device__ T name(unsigned long long image, Place...); \
  template <class T, class... Place>                     \
  __device__ void name(T* result, unsigned long long image, Place...)
#define __CU2HIP_IMAGE(shape)             \
  __CU2HIP_IMAGE_READ(tex##shape);        \
  __CU2HIP_IMAGE_READ(tex##shape##Lod);   \
  __CU2HIP_IMAGE_READ(tex##shape##Grad);  \
  __CU2HIP_IMAGE_READ(surf##shape##read); \
  template <class T, class... Place>      \
  __device__ void surf##shape##write(T value, unsigned long long image, Place...)
__CU2HIP_IMAGE(1D);
__CU2HIP_IMAGE(2D);
__CU2HIP_IMAGE(3D);
__CU2HIP_IMAGE(Cubemap);
__CU2HIP_IMAGE(1DLayered);
__CU2HIP_IMAGE(2DLayered);
__CU2HIP_IMAGE(CubemapLayered);
__CU2HIP_IMAGE_READ(tex1Dfetch);
__CU2HIP_IMAGE_READ(tex2Dgather);
