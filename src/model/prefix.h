/* Finds installed files from where the program is, so that a prefix can be moved. */
#pragma once

/* @installed under the prefix's share folder if it is there, else @built under the build folder. */
char *pp_prefix_dup_path (const char *installed, const char *built);
