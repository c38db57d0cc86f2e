#include "app/panes/dialogs/dialog.h"

#include "app/toolkit.h"

typedef struct
{
  PpSession *session;
  PpAcceptFunc accept;
  gpointer data;
  GDestroyNotify free_data;
  GtkBox *body;
  GtkLabel *refusal;
} Frame;

static Frame *
get_frame (GtkWindow *self)
{
  return g_object_get_data (G_OBJECT (self), "frame");
}

static void
on_destroy (GtkWindow *self, Frame *frame)
{
  if (frame->free_data != NULL)
    frame->free_data (frame->data);
  g_object_unref (frame->session);
}

static void
on_response (GtkWindow *self, int response, Frame *frame)
{
  gtk_widget_hide (GTK_WIDGET (frame->refusal));
  if (response != GTK_RESPONSE_ACCEPT || frame->accept (self, frame->data))
    gtk_window_destroy (self);
}

static GtkLabel *
add_sentence (GtkBox *box, const char *text)
{
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "visible", text != NULL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "max-width-chars", 50, NULL);
  pp_label_set_message (label, text != NULL ? text : "");
  gtk_box_append (box, GTK_WIDGET (label));
  return label;
}

GtkWindow *
pp_dialog_new (PpSession *session, GtkWidget *parent, const char *title, const char *purpose, const char *accept_label,
               PpAcceptFunc accept, gpointer data, GDestroyNotify free_data)
{
  GtkDialog *dialog = g_object_new (GTK_TYPE_DIALOG, "title", title, "transient-for", gtk_widget_get_root (parent),
                                    "modal", TRUE, "destroy-with-parent", TRUE, "use-header-bar", 0, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (dialog), "pane-dialog");
  gtk_dialog_add_button (dialog, accept != NULL ? _ ("Cancel") : _ ("Close"), GTK_RESPONSE_CANCEL);
  if (accept != NULL)
    {
      gtk_widget_add_css_class (gtk_dialog_add_button (dialog, accept_label, GTK_RESPONSE_ACCEPT), "suggested-action");
      gtk_dialog_set_default_response (dialog, GTK_RESPONSE_ACCEPT);
    }

  GtkBox *content = GTK_BOX (gtk_dialog_get_content_area (dialog));
  Frame *frame = g_new (Frame, 1);
  *frame
      = (Frame){ g_object_ref (session), accept, data, free_data, GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8)) };
  gtk_widget_add_css_class (GTK_WIDGET (content), "dialog-content");
  add_sentence (content, purpose);
  gtk_box_append (content, GTK_WIDGET (frame->body));
  frame->refusal = add_sentence (content, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (frame->refusal), "mistake");

  g_object_set_data_full (G_OBJECT (dialog), "frame", frame, g_free);
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), frame);
  g_signal_connect (dialog, "destroy", G_CALLBACK (on_destroy), frame);
  return GTK_WINDOW (dialog);
}

PpSession *
pp_dialog_get_session (GtkWindow *self)
{
  return get_frame (self)->session;
}

gpointer
pp_dialog_get_data (GtkWindow *self)
{
  return get_frame (self)->data;
}

void
pp_dialog_add (GtkWindow *self, GtkWidget *widget)
{
  gtk_box_append (get_frame (self)->body, widget);
}

void
pp_dialog_add_framed (GtkWindow *self, GtkWidget *widget)
{
  gtk_window_set_default_size (self, 680, 560);
  pp_dialog_add (self, g_object_new (GTK_TYPE_FRAME, "child", widget, "vexpand", TRUE, NULL));
}

void
pp_dialog_add_row (GtkWindow *self, const char *label, GtkWidget *control)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 24);
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "hexpand", TRUE,
                                               "mnemonic-widget", control, NULL));
  gtk_box_append (GTK_BOX (row), control);
  gtk_widget_set_size_request (control, 190, -1);
  pp_dialog_add (self, row);
}

GtkEditable *
pp_dialog_add_entry (GtkWindow *self, const char *label, const char *text)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "activates-default", TRUE, "truncate-multiline", TRUE,
                                   "width-chars", 16, "max-width-chars", 30, NULL);
  pp_dialog_add_row (self, label, entry);
  return GTK_EDITABLE (entry);
}

GtkCheckButton *
pp_dialog_add_check (GtkWindow *self, const char *label, gboolean active)
{
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", label, "active", active, NULL);
  pp_dialog_add (self, check);
  return GTK_CHECK_BUTTON (check);
}

gboolean
pp_dialog_refuse (GtkWindow *self, const char *reason)
{
  pp_label_set_message (get_frame (self)->refusal, reason);
  gtk_widget_show (GTK_WIDGET (get_frame (self)->refusal));
  return FALSE;
}
