/* 64-bit hashes, which stand for names, shapes and sets. */
#ifndef COLL_BASE_HASH_H
#define COLL_BASE_HASH_H

#include <stdint.h>

/* SplitMix64. */
static inline uint64_t scramble(uint64_t x)
{
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/* The order of the values matters. */
static inline uint64_t hash_with(uint64_t hash, uint64_t value) { return scramble(hash) + 3 * value; }

/* FNV-1a. */
static inline uint64_t text_key(const char *text)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return hash;
}

#endif
