#include "io/trace/otf2/definitions.h"

#include "model/trace/index.h"

#define NANOSECONDS_PER_SECOND 1e9L
#define MAX_TIME (G_MAXINT64 / 2)

/* Definitions of one kind, whose references may be sparse. */
typedef struct
{
  PpIndex refs;
  GArray *items;
} Table;

typedef struct
{
  OTF2_GroupType type;
  gboolean has_global_ranks;
  GArray *members; /* guint64 */
} Group;

typedef struct
{
  const char *host;
  gint32 node, n_threads; /* the node is -1 until it is known */
} Process;

typedef struct
{
  OTF2_LocationGroupRef process;
  gboolean is_thread;
} Place;

struct PpOtf2Definitions
{
  PpRecording *recording;
  guint64 resolution, offset, date;
  GStringChunk *texts;
  Table strings, hosts, processes, places, regions, groups, comms, members, metrics;
  const GArray *world; /* the locations of the MPI ranks, or NULL */
  GArray *locations;
  GPtrArray *lists; /* that the tables point to */
};

static Table
table_new (gsize item_size)
{
  return (Table){ .items = g_array_new (FALSE, FALSE, item_size) };
}

static OTF2_CallbackCode
define (Table *table, guint64 ref, gconstpointer item)
{
  if (pp_index_intern (&table->refs, ref) == table->items->len)
    g_array_append_vals (table->items, item, 1);
  return OTF2_CALLBACK_SUCCESS;
}

static gpointer
find (const Table *table, guint64 ref)
{
  guint number = pp_index_find (&table->refs, ref);
  return number != PP_NONE ? table->items->data + (gsize)number * g_array_get_element_size (table->items) : NULL;
}

static const char *
find_text (const Table *table, guint64 ref)
{
  const char **text = find (table, ref);
  return text != NULL ? *text : "";
}

static GArray *
keep_list (PpOtf2Definitions *self, gconstpointer items, guint n, gsize item_size)
{
  GArray *list = g_array_append_vals (g_array_new (FALSE, FALSE, item_size), items, n);
  g_ptr_array_add (self->lists, list);
  return list;
}

/* The library's callbacks */

static OTF2_CallbackCode
on_clock (void *data, uint64_t resolution, uint64_t offset, uint64_t length, uint64_t date)
{
  PpOtf2Definitions *self = data;
  self->resolution = MAX (resolution, 1);
  self->offset = offset;
  self->date = date < MAX_TIME ? date : 0;
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_string (void *data, OTF2_StringRef ref, const char *string)
{
  PpOtf2Definitions *self = data;
  return define (&self->strings, ref, &(const char *){ g_string_chunk_insert (self->texts, string) });
}

static OTF2_CallbackCode
on_host (void *data, OTF2_SystemTreeNodeRef ref, OTF2_StringRef name, OTF2_StringRef kind,
         OTF2_SystemTreeNodeRef parent)
{
  PpOtf2Definitions *self = data;
  return define (&self->hosts, ref, &(const char *){ find_text (&self->strings, name) });
}

static OTF2_CallbackCode
on_process (void *data, OTF2_LocationGroupRef ref, OTF2_StringRef name, OTF2_LocationGroupType type,
            OTF2_SystemTreeNodeRef host, OTF2_LocationGroupRef creator)
{
  PpOtf2Definitions *self = data;
  return define (&self->processes, ref, &(Process){ find_text (&self->hosts, host), -1 });
}

static OTF2_CallbackCode
on_location (void *data, OTF2_LocationRef ref, OTF2_StringRef name, OTF2_LocationType type, uint64_t n_events,
             OTF2_LocationGroupRef process)
{
  PpOtf2Definitions *self = data;
  define (&self->processes, process, &(Process){ "", -1 });
  return define (&self->places, ref, &(Place){ process, n_events > 0 || type == OTF2_LOCATION_TYPE_CPU_THREAD });
}

static const char *
get_group_name (OTF2_Paradigm paradigm)
{
  switch (paradigm)
    {
    case OTF2_PARADIGM_MPI:
      return "MPI";
    case OTF2_PARADIGM_OPENMP:
      return "OpenMP";
    case OTF2_PARADIGM_PTHREAD:
      return "PTHREAD";
    case OTF2_PARADIGM_CUDA:
      return "CUDA";
    case OTF2_PARADIGM_SHMEM:
      return "SHMEM";
    case OTF2_PARADIGM_MEASUREMENT_SYSTEM:
      return "TRACER";
    default:
      return "USER";
    }
}

static OTF2_CallbackCode
on_region (void *data, OTF2_RegionRef ref, OTF2_StringRef name, OTF2_StringRef canonical_name,
           OTF2_StringRef description, OTF2_RegionRole role, OTF2_Paradigm paradigm, OTF2_RegionFlag flags,
           OTF2_StringRef file, uint32_t line, uint32_t end_line)
{
  PpOtf2Definitions *self = data;
  g_autoptr (GString) whole = g_string_new (find_text (&self->strings, name));
  if (line > 0 && *find_text (&self->strings, file) != '\0' && strstr (whole->str, " [{") == NULL)
    g_string_append_printf (whole, " [{%s} {%u,0}-{%u,0}]", find_text (&self->strings, file), line,
                            MAX (line, end_line));
  guint function
      = pp_recording_add_function (self->recording, pp_span (whole->str), pp_span (get_group_name (paradigm)));
  return define (&self->regions, ref, &function);
}

static OTF2_CallbackCode
on_group (void *data, OTF2_GroupRef ref, OTF2_StringRef name, OTF2_GroupType type, OTF2_Paradigm paradigm,
          OTF2_GroupFlag flags, uint32_t n_members, const uint64_t *members)
{
  PpOtf2Definitions *self = data;
  Group group
      = { type, (flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS) != 0, keep_list (self, members, n_members, sizeof *members) };
  if (type == OTF2_GROUP_TYPE_COMM_LOCATIONS && paradigm == OTF2_PARADIGM_MPI)
    self->world = group.members;
  return define (&self->groups, ref, &group);
}

static OTF2_CallbackCode
on_comm (void *data, OTF2_CommRef ref, OTF2_StringRef name, OTF2_GroupRef group, OTF2_CommRef parent,
         OTF2_CommFlag flags)
{
  return define (&((PpOtf2Definitions *)data)->comms, ref, &group);
}

static OTF2_CallbackCode
on_member (void *data, OTF2_MetricMemberRef ref, OTF2_StringRef name, OTF2_StringRef description, OTF2_MetricType kind,
           OTF2_MetricMode mode, OTF2_Type type, OTF2_Base base, int64_t exponent, OTF2_StringRef unit)
{
  PpOtf2Definitions *self = data;
  PpSpan text = pp_span (find_text (&self->strings, name));
  PpOtf2Member member = { mode == OTF2_METRIC_ACCUMULATED_START && type != OTF2_TYPE_DOUBLE && exponent == 0,
                          .factor = pow (base == OTF2_BASE_BINARY ? 2 : 10, exponent) };
  member.number = (member.is_counter ? pp_recording_add_counter : pp_recording_add_event) (self->recording, text);
  return define (&self->members, ref, &member);
}

static OTF2_CallbackCode
on_metric (void *data, OTF2_MetricRef ref, uint8_t n_members, const OTF2_MetricMemberRef *members,
           OTF2_MetricOccurrence occurrence, OTF2_RecorderKind recorder)
{
  PpOtf2Definitions *self = data;
  return define (&self->metrics, ref, &(GArray *){ keep_list (self, members, n_members, sizeof *members) });
}

static OTF2_CallbackCode
on_metric_instance (void *data, OTF2_MetricRef ref, OTF2_MetricRef metric, OTF2_LocationRef recorder,
                    OTF2_MetricScope scope_type, uint64_t scope)
{
  PpOtf2Definitions *self = data;
  GArray **members = find (&self->metrics, metric);
  return members != NULL ? define (&self->metrics, ref, &(GArray *){ *members }) : OTF2_CALLBACK_SUCCESS;
}

static void
read_all (PpOtf2Definitions *self, OTF2_Reader *reader)
{
  OTF2_GlobalDefReader *definitions = OTF2_Reader_GetGlobalDefReader (reader);
  if (definitions == NULL)
    return;
  OTF2_GlobalDefReaderCallbacks *callbacks = OTF2_GlobalDefReaderCallbacks_New ();
  OTF2_GlobalDefReaderCallbacks_SetClockPropertiesCallback (callbacks, on_clock);
  OTF2_GlobalDefReaderCallbacks_SetStringCallback (callbacks, on_string);
  OTF2_GlobalDefReaderCallbacks_SetSystemTreeNodeCallback (callbacks, on_host);
  OTF2_GlobalDefReaderCallbacks_SetLocationGroupCallback (callbacks, on_process);
  OTF2_GlobalDefReaderCallbacks_SetLocationCallback (callbacks, on_location);
  OTF2_GlobalDefReaderCallbacks_SetRegionCallback (callbacks, on_region);
  OTF2_GlobalDefReaderCallbacks_SetGroupCallback (callbacks, on_group);
  OTF2_GlobalDefReaderCallbacks_SetCommCallback (callbacks, on_comm);
  OTF2_GlobalDefReaderCallbacks_SetMetricMemberCallback (callbacks, on_member);
  OTF2_GlobalDefReaderCallbacks_SetMetricClassCallback (callbacks, on_metric);
  OTF2_GlobalDefReaderCallbacks_SetMetricInstanceCallback (callbacks, on_metric_instance);
  OTF2_Reader_RegisterGlobalDefCallbacks (reader, definitions, callbacks, self);
  OTF2_GlobalDefReaderCallbacks_Delete (callbacks);
  uint64_t n_read;
  OTF2_Reader_ReadAllGlobalDefinitions (reader, definitions, &n_read);
}

static void
number_locations (PpOtf2Definitions *self)
{
  gint32 n_nodes = 0;
  for (; self->world != NULL && (guint)n_nodes < self->world->len; n_nodes++)
    {
      const Place *place = find (&self->places, g_array_index (self->world, guint64, n_nodes));
      if (place != NULL)
        ((Process *)find (&self->processes, place->process))->node = n_nodes;
    }
  for (guint p = 0; p < self->places.items->len; p++)
    {
      const Place *place = &g_array_index (self->places.items, Place, p);
      Process *process = find (&self->processes, place->process);
      if (!place->is_thread)
        continue;
      if (process->node < 0)
        process->node = n_nodes++;
      PpOtf2Location location
          = { self->places.refs.keys[p], { process->node, 0, process->n_threads++ }, process->host };
      g_array_append_val (self->locations, location);
    }
}

PpOtf2Definitions *
pp_otf2_definitions_read (OTF2_Reader *reader, PpRecording *recording)
{
  PpOtf2Definitions *self = g_new (PpOtf2Definitions, 1);
  *self = (PpOtf2Definitions){ .recording = recording,
                               .resolution = NANOSECONDS_PER_SECOND,
                               .texts = g_string_chunk_new (4096),
                               .strings = table_new (sizeof (char *)),
                               .hosts = table_new (sizeof (char *)),
                               .processes = table_new (sizeof (Process)),
                               .places = table_new (sizeof (Place)),
                               .regions = table_new (sizeof (guint)),
                               .groups = table_new (sizeof (Group)),
                               .comms = table_new (sizeof (OTF2_GroupRef)),
                               .members = table_new (sizeof (PpOtf2Member)),
                               .metrics = table_new (sizeof (GArray *)),
                               .locations = g_array_new (FALSE, FALSE, sizeof (PpOtf2Location)),
                               .lists = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref) };
  read_all (self, reader);
  number_locations (self);
  return self;
}

void
pp_otf2_definitions_free (PpOtf2Definitions *self)
{
  Table *tables[] = { &self->strings, &self->hosts, &self->processes, &self->places, &self->regions,
                      &self->groups,  &self->comms, &self->members,   &self->metrics };
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      pp_index_clear (&tables[i]->refs);
      g_array_unref (tables[i]->items);
    }
  g_string_chunk_free (self->texts);
  g_array_unref (self->locations);
  g_ptr_array_unref (self->lists);
  g_free (self);
}

const GArray *
pp_otf2_get_locations (const PpOtf2Definitions *self)
{
  return self->locations;
}

gint64
pp_otf2_get_time (const PpOtf2Definitions *self, OTF2_TimeStamp stamp)
{
  long double since = (stamp > self->offset ? stamp - self->offset : 0) * NANOSECONDS_PER_SECOND / self->resolution;
  return (gint64)self->date + (gint64)MIN (since + 0.5L, MAX_TIME);
}

guint
pp_otf2_find_function (const PpOtf2Definitions *self, OTF2_RegionRef region)
{
  const guint *function = find (&self->regions, region);
  return function != NULL ? *function : PP_NONE;
}

const PpOtf2Member *
pp_otf2_find_member (const PpOtf2Definitions *self, OTF2_MetricRef metric, guint position)
{
  GArray **members = find (&self->metrics, metric);
  if (members == NULL || position >= (*members)->len)
    return NULL;
  return find (&self->members, g_array_index (*members, OTF2_MetricMemberRef, position));
}

gint32
pp_otf2_find_node (const PpOtf2Definitions *self, OTF2_CommRef comm, guint32 rank, gint32 own)
{
  const OTF2_GroupRef *ref = find (&self->comms, comm);
  const Group *group = ref != NULL ? find (&self->groups, *ref) : NULL;
  if (group != NULL && group->type == OTF2_GROUP_TYPE_COMM_SELF)
    return own;
  if (group == NULL || group->type != OTF2_GROUP_TYPE_COMM_GROUP || group->has_global_ranks
      || rank >= group->members->len)
    return (gint32)rank;
  return (gint32)g_array_index (group->members, guint64, rank);
}
