/* A few stops are ordered exactly, by Held and Karp's recurrence over subsets. For more, a tour is
 * improved by reversing a stretch or exchanging two, and is kicked whenever it is stuck. */
#include "search/tour.h"

#include "base/compiler.h"
#include "grid/generate/random.h"

#include <math.h>

enum {
    NEAR_COUNT = 8,
    KICKS_A_STOP = 8,
    LONGEST_KICK = 30
};

/* The stop among a set from which it is cheapest to go on to a place, and that cost. */
static size_t best_last(const double *costs, size_t stops, const double *through, uint32_t set,
                        size_t place, double *least) {
    size_t best = 0;
    *least = set == 0 ? costs[place] : HUGE_VAL;
    for (uint32_t left = set; left != 0; left &= left - 1) {
        const size_t last = lowest_bit(left);
        const double cost = through[set * stops + last] + costs[(last + 1) * (stops + 1) + place];
        best = cost < *least ? last : best;
        *least = MIN(*least, cost);
    }
    return best;
}

static bool order_exactly(const double *costs, size_t stops, const astar_allocator *memory,
                          size_t *order) {
    double *const through = memory_take(memory, stops << stops, sizeof *through);
    uint32_t set = (1U << stops) - 1;
    for (uint32_t each = 1; through != NULL && each <= set; each++) {
        for (uint32_t left = each; left != 0; left &= left - 1) {
            const size_t last = lowest_bit(left);
            best_last(costs, stops, through, each ^ 1U << last, last + 1,
                      &through[each * stops + last]);
        }
    }
    for (size_t turn = stops, place = 0; through != NULL && turn-- > 0; place = order[turn] + 1) {
        order[turn] = best_last(costs, stops, through, set, place, &(double){0});
        set ^= 1U << order[turn];
    }
    memory_free(memory, through);
    return through != NULL;
}

typedef struct place_facts {
    size_t turn; /* in the tour */
    size_t near[NEAR_COUNT];
    bool is_waiting; /* Something has changed beside it. */
} place_facts;

typedef struct tour_step {
    size_t place;
    double ahead; /* The cost so far, and what that would be with every step reversed. */
    double back;
} tour_step;

/* It begins and ends at place 0. A cut lies after a turn. */
typedef struct tour {
    const double *costs;
    size_t count;
    tour_step *steps;
    place_facts *places;
    size_t *waiting;
    size_t waiting_count;
} tour;

static double cost_between(const tour *round, size_t from_turn, size_t to_turn) {
    return round->costs[round->steps[from_turn].place * round->count + round->steps[to_turn].place];
}

/* Sums anew between two cuts. Beyond those, the sums only shift. */
static void sum_between(tour *round, size_t low, size_t high) {
    tour_step *const steps = round->steps;
    const tour_step before = steps[high + 1];
    for (size_t turn = low; turn <= high; turn++) {
        round->places[steps[turn].place].turn = turn;
        steps[turn + 1].ahead = steps[turn].ahead + cost_between(round, turn, turn + 1);
        steps[turn + 1].back = steps[turn].back + cost_between(round, turn + 1, turn);
    }
    const double shifts[] = {steps[high + 1].ahead - before.ahead,
                             steps[high + 1].back - before.back};
    for (size_t turn = high + 2; turn <= round->count; turn++) {
        steps[turn].ahead += shifts[0];
        steps[turn].back += shifts[1];
    }
}

static void wake_at(tour *round, size_t cut) {
    for (size_t turn = cut; turn <= cut + 1; turn++) {
        const size_t place = round->steps[turn].place;
        round->waiting[round->waiting_count] = place;
        round->waiting_count += !round->places[place].is_waiting;
        round->places[place].is_waiting = true;
    }
}

static void reverse(tour *round, size_t low_cut, size_t high_cut) {
    for (size_t i = low_cut + 1, j = high_cut; i < j; i++, j--) {
        const size_t kept = round->steps[i].place;
        round->steps[i].place = round->steps[j].place;
        round->steps[j].place = kept;
    }
}

/* Exchanges the two stretches between three cuts. If two cuts are one, it reverses the stretch. */
static void rearrange(tour *round, size_t one, size_t two, size_t three) {
    const size_t low = MIN(one, MIN(two, three));
    const size_t high = MAX(one, MAX(two, three));
    const size_t middle = one + two + three - low - high;
    wake_at(round, low);
    wake_at(round, middle);
    wake_at(round, high);
    if (low < middle && middle < high) {
        reverse(round, low, middle);
        reverse(round, middle, high);
    }
    reverse(round, low, high);
    sum_between(round, low, high);
}

static size_t cut_before(const tour *round, size_t place) {
    return (round->places[place].turn + round->count - 1) % round->count;
}

static bool try_reversing(tour *round, size_t one, size_t other, double least_gain) {
    const size_t low = MIN(one, other);
    const size_t high = MAX(one, other);
    const tour_step *const steps = round->steps;
    const bool gains = low < high && steps[high + 1].ahead - steps[low].ahead -
                                             (steps[high].back - steps[low + 1].back) -
                                             cost_between(round, low, high) -
                                             cost_between(round, low + 1, high + 1) >
                                         least_gain;
    if (gains) {
        rearrange(round, low, low, high);
    }
    return gains;
}

/* Each move that it tries leads from this place to one that is near. */
static void improve_at(tour *round, size_t place, double least_gain) {
    const size_t first = round->places[place].turn;
    for (size_t i = 0; i < NEAR_COUNT; i++) {
        const size_t near = round->places[place].near[i];
        const size_t second = cut_before(round, near);
        if (try_reversing(round, first, round->places[near].turn, least_gain) ||
            try_reversing(round, cut_before(round, place), second, least_gain)) {
            return;
        }
        const double gain =
            cost_between(round, first, first + 1) - cost_between(round, first, second + 1);
        for (size_t j = 0; gain > 0 && j < NEAR_COUNT; j++) {
            const size_t third =
                cut_before(round, round->places[round->steps[second].place].near[j]);
            if ((first < second) + (second < third) + (third < first) == 2 &&
                gain + cost_between(round, second, second + 1) +
                        cost_between(round, third, third + 1) -
                        cost_between(round, second, third + 1) -
                        cost_between(round, third, first + 1) >
                    least_gain) {
                rearrange(round, first, second, third);
                return;
            }
        }
    }
}

static void find_near(tour *round, size_t place) {
    const double *const row = round->costs + place * round->count;
    size_t *const near = round->places[place].near;
    for (size_t other = 0, count = 0; other < round->count; other++) {
        if (other != place && (count < NEAR_COUNT || row[other] < row[near[NEAR_COUNT - 1]])) {
            count = MIN(count + 1, NEAR_COUNT);
            size_t rank = count - 1;
            for (; rank > 0 && row[near[rank - 1]] > row[other]; rank--) {
                near[rank] = near[rank - 1];
            }
            near[rank] = other;
        }
    }
}

/* A kick that makes the tour dearer is undone, unless it is within a margin that shrinks. */
static void search_locally(tour *round, tour_step *kept, size_t *order) {
    const size_t count = round->count;
    const size_t kicks = KICKS_A_STOP * count;
    random_source random = {1};
    double least = HUGE_VAL;
    for (size_t turn = 0; turn < count; turn++) {
        find_near(round, turn);
        round->steps[turn].place = turn;
    }
    sum_between(round, 0, count - 1);
    for (size_t turn = 0; turn < count; turn++) {
        wake_at(round, turn);
    }
    for (size_t kick = 0; kick < kicks; kick++) {
        while (round->waiting_count > 0) {
            const size_t place = round->waiting[--round->waiting_count];
            round->places[place].is_waiting = false;
            improve_at(round, place,
                       1e-10 * (round->steps[count].ahead + round->steps[count].back));
        }
        const double cost = round->steps[count].ahead;
        for (size_t turn = 1; cost < least && turn < count; turn++) {
            order[turn - 1] = round->steps[turn].place - 1;
        }
        least = MIN(least, cost);
        if (cost <= least * (1 + (double)(kicks - kick) / (double)(kicks * count))) {
            memcpy(kept, round->steps, (count + 1) * sizeof *kept);
        } else {
            memcpy(round->steps, kept, (count + 1) * sizeof *kept);
            sum_between(round, 0, count - 1);
        }
        const size_t cut = random_below(&random, (uint32_t)count);
        for (size_t twice = 0; twice < 2; twice++) {
            const size_t second = (cut + 1 + random_below(&random, LONGEST_KICK)) % count;
            rearrange(round, (cut + twice) % count, second,
                      (second + 1 + random_below(&random, LONGEST_KICK)) % count);
        }
    }
}

bool astar_tour(const double *costs, size_t stops, const astar_allocator *memory, size_t *order) {
    if (stops <= MOST_EXACT_STOPS) {
        return order_exactly(costs, stops, memory, order);
    }
    tour round = {.costs = costs,
                  .count = stops + 1,
                  .steps = memory_zeroed(memory, 2 * (stops + 2), sizeof *round.steps),
                  .places = memory_zeroed(memory, stops + 1, sizeof *round.places),
                  .waiting = memory_take(memory, stops + 2, sizeof *round.waiting)};
    const bool has_memory = round.steps != NULL && round.places != NULL && round.waiting != NULL;
    if (has_memory) {
        search_locally(&round, round.steps + stops + 2, order);
    }
    memory_free(memory, round.steps);
    memory_free(memory, round.places);
    memory_free(memory, round.waiting);
    return has_memory;
}
