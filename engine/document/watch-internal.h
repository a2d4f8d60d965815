#pragma once

#include "../document/watch.h"

DIO_BEGIN_PUBLIC

/* For a new watch without known content, whose caller read the file a moment ago: what was written
 * since that time, as g_get_real_time () gives it, is reported too. Zero is no such time. */
void dio_watch_report_since (DioWatch *watch, gint64 time);

DIO_END_PUBLIC
