/* Neighbours that are put aside, and rated only when no other step promises more. A change that has been made to one
 * candidate is expected to do about the same to the next, so the search soon stops repeating those that always lose. */
#ifndef COLLSIM_SEARCH_OFFERS_H
#define COLLSIM_SEARCH_OFFERS_H

#include "search/proposal.h"

typedef struct {
    const proposal *around;
    bool beside_projection;
    double score;            /* of `around`, when it was offered */
    double guess;            /* of the ratio of its own score to that */
    struct lessons *lessons; /* of its change */
    char name[];
} offer;

typedef struct {
    GPtrArray *open;
    GHashTable *lessons; /* by change */
} offer_list;

offer_list offers_new(void);
void offers_free(offer_list *offers);

void offers_add(offer_list *offers, const proposal *around, double guess, const char *name);

/* The score that it may have. */
double offer_promise(const offer *each);

/* Of one family, and beside one proposal; NULL stands for any. NULL if there is none. */
offer *offers_best(const offer_list *offers, const algorithm *family, const proposal *around);

/* Learns from the offer's real score, and frees it. */
void offers_settle(offer_list *offers, offer *rated, double score);

/* Drops those that are beside a projection. */
void offers_drop_projected(offer_list *offers);

#endif
