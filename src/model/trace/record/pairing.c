/* Pairs sends with receives. A record names its peer's node but not the thread, so the threads of a node share
 * their queues. Until a send is paired, its partner field links it to the next send of its queue. */
#include "model/parallel.h"
#include "model/trace/heap.h"
#include "model/trace/record/private.h"

#include <stdatomic.h>

typedef struct
{
  guint32 head, tail; /* positions among the sends of the whole trace */
} Queue;

typedef struct
{
  guint first_track, n_tracks;
  PpIndex channels; /* the receiver above the tag */
  GArray *queues;   /* by channel; each is taken from by its receiver alone */
} Node;

typedef struct
{
  PpTrace *trace;
  PpIndex node_ids;
  Node *nodes;
  atomic_uint_fast64_t n_messages, n_backward;
} Pairing;

/* The sends or receives of a node's threads, in order of time. */
typedef struct
{
  PpTrack *const *tracks;
  PpDirection direction;
  PpHeap heap;
  gsize *n_taken;
  /* The current one */
  PpMessageEnd *end;
  PpChannel channel;
  guint32 position;
} Ends;

static void
ends_clear (Ends *self)
{
  pp_heap_clear (&self->heap);
  g_free (self->n_taken);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Ends, ends_clear)

static Ends
ends_new (const PpTrace *trace, const Node *node, PpDirection direction)
{
  Ends self
      = { trace->tracks + node->first_track, direction, pp_heap_new (node->n_tracks), g_new0 (gsize, node->n_tracks) };
  for (guint t = 0; t < node->n_tracks; t++)
    if (self.tracks[t]->messages[direction].n > 0)
      pp_heap_add (&self.heap, t, self.tracks[t]->messages[direction].ends[0].time);
  return self;
}

static gboolean
ends_next (Ends *self)
{
  if (self->heap.n == 0)
    return FALSE;
  guint t = self->heap.entries[0].source;
  const PpMessageList *list = &self->tracks[t]->messages[self->direction];
  gsize i = self->n_taken[t]++;
  self->end = &list->ends[i];
  self->channel = self->tracks[t]->channels[self->end->channel];
  self->position = list->first + i;
  if (i + 1 < list->n)
    pp_heap_advance (&self->heap, list->ends[i + 1].time);
  else
    pp_heap_drop (&self->heap);
  return TRUE;
}

static PpMessageEnd *
get_send (const PpTrace *trace, const Node *node, guint32 position)
{
  const PpMessageList *first = &trace->tracks[node->first_track]->messages[PP_SENDS];
  guint track;
  if (position - first->first < first->n)
    return &first->ends[position - first->first];
  return (PpMessageEnd *)pp_trace_get_partner (trace, PP_RECEIVES, &(PpMessageEnd){ .partner = position }, &track);
}

static void
queue_sends (gsize n, guint worker, gpointer data)
{
  Pairing *self = data;
  Node *node = &self->nodes[n];
  node->queues = g_array_new (FALSE, FALSE, sizeof (Queue));
  g_auto (Ends) sends = ends_new (self->trace, node, PP_SENDS);
  while (ends_next (&sends))
    {
      guint channel = pp_index_intern (&node->channels, pp_index_key (sends.channel.peer, sends.channel.tag));
      if (channel == node->queues->len)
        g_array_append_vals (node->queues, &(Queue){ sends.position }, 1);
      else
        get_send (self->trace, node, g_array_index (node->queues, Queue, channel).tail)->partner = sends.position;
      g_array_index (node->queues, Queue, channel).tail = sends.position;
    }
}

static PpMessageEnd *
dequeue (const PpTrace *trace, const Node *node, Queue *queue)
{
  PpMessageEnd *send = get_send (trace, node, queue->head);
  queue->head = send->partner;
  send->partner = PP_NONE;
  return send;
}

static void
pair_receives (gsize n, guint worker, gpointer data)
{
  Pairing *self = data;
  guint32 receiver = self->node_ids.keys[n];
  guint64 n_messages = 0, n_backward = 0;
  g_auto (Ends) receives = ends_new (self->trace, &self->nodes[n], PP_RECEIVES);
  while (ends_next (&receives))
    {
      guint from = pp_index_find (&self->node_ids, (guint32)receives.channel.peer);
      guint channel = from == PP_NONE
                          ? PP_NONE
                          : pp_index_find (&self->nodes[from].channels, pp_index_key (receiver, receives.channel.tag));
      Queue *queue = channel != PP_NONE ? &g_array_index (self->nodes[from].queues, Queue, channel) : NULL;
      if (queue == NULL || queue->head == PP_NONE)
        continue;
      receives.end->partner = queue->head;
      PpMessageEnd *send = dequeue (self->trace, &self->nodes[from], queue);
      send->partner = receives.position;
      n_messages++;
      n_backward += receives.end->time < send->time;
    }
  self->n_messages += n_messages;
  self->n_backward += n_backward;
}

static void
empty_queues (gsize n, guint worker, gpointer data)
{
  Pairing *self = data;
  Node *node = &self->nodes[n];
  for (guint q = 0; q < node->queues->len; q++)
    for (Queue *queue = &g_array_index (node->queues, Queue, q); queue->head != PP_NONE;)
      dequeue (self->trace, node, queue);
  g_array_unref (node->queues);
  pp_index_clear (&node->channels);
}

void
pp_trace_pair_messages (PpTrace *self)
{
  g_autofree Node *nodes = g_new0 (Node, self->n_tracks);
  Pairing pairing = { .trace = self, .nodes = nodes };
  guint64 n_ends = 0;
  for (guint t = 0; t < self->n_tracks; t++)
    {
      Node *node = &nodes[pp_index_intern (&pairing.node_ids, (guint32)self->tracks[t]->id.node)];
      if (node->n_tracks++ == 0)
        node->first_track = t;
      n_ends += self->tracks[t]->messages[PP_SENDS].n + self->tracks[t]->messages[PP_RECEIVES].n;
    }
  pp_parallel_for (pairing.node_ids.n, queue_sends, &pairing);
  pp_parallel_for (pairing.node_ids.n, pair_receives, &pairing);
  pp_parallel_for (pairing.node_ids.n, empty_queues, &pairing);
  pp_index_clear (&pairing.node_ids);
  self->n_messages = pairing.n_messages;
  self->n_backward = pairing.n_backward;
  self->n_unpaired = n_ends - 2 * self->n_messages;
}
