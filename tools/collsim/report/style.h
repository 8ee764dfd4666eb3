/* The page's style sheet: for a phone and a desk, in light and dark. */
#ifndef COLLSIM_REPORT_STYLE_H
#define COLLSIM_REPORT_STYLE_H

#include <glib.h>

void append_style(GString *html);

#endif
