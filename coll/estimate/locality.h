#ifndef COLL_ESTIMATE_LOCALITY_H
#define COLL_ESTIMATE_LOCALITY_H

/* Where a message goes. */
typedef enum { BETWEEN_HOSTS, WITHIN_HOST, LOCALITY_COUNT } locality;

#endif
