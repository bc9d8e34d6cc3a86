// The files that a parse sees and the disk does not have: our stand-ins for the toolkit's headers,
// and the user's sources with what only nvcc reads put right.
#pragma once
#include "mappings/mappings.h"
#include "model/options.h"
#include "model/tree.h"

#define OVERLAY_FOLDER "/cu2hip-atomic-overlay"

typedef struct {
  const char* path;
  Slice text;
} OverlayFile;

typedef struct {
  VECTOR(OverlayFile) shared;
  Map paths;
  Slice* patched;  // by File.index; empty where the file is parsed as it is
} Overlay;

Overlay build_overlay(const Options* options, const Mappings* mappings, const Tree* tree);
