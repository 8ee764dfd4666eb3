/* Pieces of the platforms that collsim makes itself. */
#ifndef COLLSIM_PLATFORM_WRITE_XML_H
#define COLLSIM_PLATFORM_WRITE_XML_H

#include "support/quantity.h"

/* Opens <platform>, with a <config> that charges `overhead` seconds to send or to receive a message. */
void xml_begin_platform(GString *out, double overhead);

/* These append ` name="value"`, with a unit. */
void xml_append_quantity(GString *out, const char *name, const quantity *figure);
void xml_append_number(GString *out, const char *name, quantity_kind kind, double value);

#endif
