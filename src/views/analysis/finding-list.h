/* Findings as marks that lead to their views: in full, and as the short list on the overview. */
#pragma once

#include "model/analysis/findings/findings.h"
#include "views/parts/parts.h"

/* The first few headlines, one to a line, cut from the top of @area. @findings may be NULL. */
void pp_finding_list_add_short (const PpFindings *findings, const PpSelection *selection, const PpViewport *viewport,
                                PpScene *scene, cairo_rectangle_t *area);
/* All of them with their evidence, as the scene's plot for PP_NAVIGATE_SCROLL. */
void pp_finding_list_add (const PpFindings *findings, const PpSelection *selection, const PpViewport *viewport,
                          PpScene *scene, cairo_rectangle_t area);

/* A PpView's describe and click. They return NULL and FALSE for the marks of other parts. */
char *pp_finding_list_describe (const PpFindings *findings, const PpSelection *selection, const PpMark *mark);
gboolean pp_finding_list_click (const PpFindings *findings, const PpClick *click, PpSelection *selection,
                                const char **view);
