// Which of the entries the manifest claims as the tool's own.
#pragma once
#include "output/entry.h"
#include "tree/manifest.h"

bool manifest_of(const Entries* entries, Manifest* manifest, Error* error);
// The same for a folder of the user's: the support files, and what `before` says of the others.
bool manifest_in_place(const Entries* entries, const Manifest* before, Manifest* manifest,
                       Error* error);
