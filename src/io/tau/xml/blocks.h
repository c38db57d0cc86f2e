/* The parts of <profile_xml> roots, parsed but not yet understood: a thread can be spread over many roots, and its
 * metrics may be named anywhere, so nothing can be fed until the whole input has been seen. */
#pragma once

#include "io/text/span.h"
#include "model/cube/trial.h"

/* The key of definitions that hold for all threads. */
#define PP_XML_ALL_THREADS "*"
#define PP_XML_ATOMIC_WIDTH 6

typedef enum
{
  PP_XML_METRIC,
  PP_XML_FUNCTION,
  PP_XML_EVENT,
} PpXmlKind;

typedef struct
{
  PpXmlKind kind;
  guint id;
  const char *name, *groups;
} PpXmlDefinition;

typedef enum
{
  PP_XML_THREAD,
  PP_XML_DEFINITIONS,
  PP_XML_PROFILE,
  PP_XML_SUMMARY,
} PpXmlType;

/* Its strings belong to the PpXmlParser that made it. */
typedef struct
{
  PpXmlType type;
  const char *key; /* of its thread */
  const char *path;
  guint line;

  PpThreadId id;     /* of a thread */
  PpSummary summary; /* of a summary */
  const char *name;  /* of a profile that is a snapshot */
  gint64 timestamp;

  /* A thread's PpAttributes, PpXmlDefinitions, or the ids (guint) of the metrics that the rows have. */
  gpointer items;
  guint n_items;
  double *rows;    /* id, calls, children, and exclusive and inclusive for each metric */
  double *atomics; /* id, count, max, min, mean, sum of squares */
  gsize n_rows, n_atomics;
} PpXmlBlock;

/* Frees its items, rows and atomics. */
void pp_xml_block_empty (PpXmlBlock *self);
void pp_xml_block_free (PpXmlBlock *self);

/* Each worker has its own. */
typedef struct PpXmlParser PpXmlParser;

PpXmlParser *pp_xml_parser_new (void);
void pp_xml_parser_free (PpXmlParser *self);

/* Adds the blocks of @root to @blocks, with lines counted from 0 at its start. @n_lines gets the number of line
 * ends in it or, on failure, before the damage. */
gboolean pp_xml_parse_root (PpXmlParser *self, PpSpan root, GPtrArray *blocks, guint *n_lines, GError **error);

guint pp_xml_count_lines (PpSpan text);
