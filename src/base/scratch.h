// The one private folder that workers write in. It also goes if the user interrupts the run.
#pragma once

// Returns NULL, and sets errno, if the folder cannot be made.
const char* make_scratch_folder(const char* purpose);
// Does nothing if there is none.
void remove_scratch_folder(void);
