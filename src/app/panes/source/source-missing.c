/* What stands in the source pane's place in a build without GtkSourceView. */
#include "app/panes/panes.h"

GtkWidget *
pp_source_pane_new (PpSession *session)
{
  return g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "label",
                       _ ("This build cannot show source code. Install GtkSourceView 5 and build it again."), NULL);
}
