// The two locks that one thread works with plain stores until a second comes: the runtime's own
// (src/base/lock.[ch]) with -DSOLE_USER, and @synchronized (src/object/sync.[ch]) with
// -DSYNCHRONIZED.
//
// An inline that models a function has its name. Memory is x86's: the first thread's plain stores
// wait in a buffer. Forks, and a bucket that its own holder inflates, are left out.
//
// .ci/checks/spin verifies it, and that each WITHOUT_ macro makes it fail.

#define ROUNDS 2

// The first thread's view of a cell is its own latest store, while any is waiting.
byte memory[2], latest[2], waiting[2], oldest_cell, oldest_value;
chan store_buffer = [6] of {byte, byte};
#define OWN(cell) (waiting[cell] -> latest[cell] : memory[cell])

inline store(cell, value) {
    atomic { store_buffer ! cell, value; latest[cell] = value; waiting[cell]++ }
}

inline commit_store() {
    store_buffer ? oldest_cell, oldest_value;
    memory[oldest_cell] = oldest_value;
    waiting[oldest_cell]--
}

// What the first thread's locked instructions begin with.
inline drain() {
    do
    :: nempty(store_buffer) -> commit_store()
    :: empty(store_buffer) -> break
    od
}

inline barrier_impose() {
#ifdef WITHOUT_BARRIER
    skip
#else
    atomic { drain() }
#endif
}

inline await(condition) {
#ifdef WITHOUT_WAITING
    skip
#else
    condition
#endif
}

active proctype memory_system() {
end:
    do
    :: atomic { nempty(store_buffer) -> commit_store() }
    od
}

#ifdef SOLE_USER

#define HELD 0
#define IS_TAKING 1
mtype = {FIRST, BEING_SHARED, SHARED};
mtype sole = FIRST;
byte inside;

inline critical_section() {
    inside++;
    assert(inside == 1);
    inside--
}

inline join() {
    atomic { is_shared = sole == SHARED; sole = (is_shared -> SHARED : BEING_SHARED) }
    if
    :: !is_shared -> barrier_impose(); await(!memory[IS_TAKING]); sole = SHARED
    :: else
    fi
}

inline exchange() { atomic { !memory[HELD] -> memory[HELD] = 1 } }

inline lock_take_alone() {
    store(IS_TAKING, 1);
    is_alone = sole == FIRST;
    if
    :: is_alone -> store(HELD, 1)
    :: else
    fi;
    store(IS_TAKING, 0)
}

active proctype first() {
    byte round;
    bool is_alone, is_shared;
    for (round : 1 .. ROUNDS) {
        if
        :: sole == FIRST -> lock_take_alone()
        :: else -> is_alone = false
        fi;
        if
        :: !is_alone -> atomic { drain() } join(); exchange()
        :: else
        fi;
        critical_section();
        store(HELD, 0)
    }
}

active [2] proctype other() {
    bool is_shared;
    join();
    exchange();
    critical_section();
    memory[HELD] = 0
}

#elif defined SYNCHRONIZED

#define WORD 0
#define OBJECT 1
#define THIN 2
#define INFLATED 1
bool was_contended;

inline sync_swap(old, new) {
    atomic {
        drain();
        is_changed = memory[WORD] == old;
        memory[WORD] = (is_changed -> new : memory[WORD])
    }
}

inline sync_change_held(held, new) {
    store(OBJECT, 0);
    if
    :: !was_contended -> store(WORD, new); is_changed = true
    :: else -> sync_swap(held, new)
    fi;
    if
    :: new || !is_changed -> store(OBJECT, 1)
    :: else
    fi
}

inline change_if_thin(held, new) {
    if
    :: OWN(WORD) == held -> sync_change_held(held, new)
    :: else -> is_changed = false
    fi
}

// It stops where it would go on under the bucket's lock.
active proctype holder() {
    byte round;
    bool is_changed;
    for (round : 1 .. ROUNDS) {
        sync_swap(0, THIN);
        if :: is_changed -> store(OBJECT, 1) :: else -> break fi;
        change_if_thin(THIN, THIN + 1);
        if :: is_changed -> change_if_thin(THIN + 1, THIN) :: else -> break fi;
        if :: is_changed -> change_if_thin(THIN, 0) :: else -> break fi;
        if :: is_changed :: else -> break fi
    }
}

// Once inflated, the bucket must stay so, and say whose lock was held.
active proctype lock_inflated() {
    byte thin;
    was_contended = true;
    barrier_impose();
    await(!memory[WORD] || memory[OBJECT]);
    atomic { thin = memory[WORD]; memory[WORD] = INFLATED }
    !thin || memory[OBJECT] || memory[WORD] != INFLATED;
    assert(memory[WORD] == INFLATED)
}

#endif
