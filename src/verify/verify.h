// --verify: compiles every translated unit to an object, and reports failures at input lines.
#pragma once
#include "base/error.h"
#include "model/verification.h"
#include "output/product.h"

bool verify(const Product* product, Verification* verification, Error* error);
