/* Draws those who travel: a vehicle along its path, and the agents of a fleet. */
#ifndef RENDER_TRAVEL_H
#define RENDER_TRAVEL_H

#include "render/placement.h"

enum {
    AGENT_COLOUR_COUNT = 8
};

extern const colour AGENT_COLOURS[AGENT_COLOUR_COUNT];

/* The scene's last moment; 0 if nothing travels. */
double travel_duration(const scene *shown);

void travel_paint(painter *brush, const scene *shown, placement map);

#endif
