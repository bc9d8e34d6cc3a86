// Shares precompiled headers between units, since most of a parse is the same library headers.
#pragma once
#include "analysis/parse/parse.h"
#include "base/workers.h"

// Each job's input is NULL or the request with its index. Gives those requests a header where that
// pays, in the scratch folder, which the caller removes. One that fails to build is not used.
bool precompile_headers(ParseRequest* requests, const Job* jobs, size_t count, Pool pool,
                        Error* error);
