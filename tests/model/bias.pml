// One object on a biased page: its owner and other threads retain it, release it, refer to it
// weakly and load that reference, in every order. It must die once, and never while it is held.
//
// Each inline has the name of the function that it models, in src/heap/bias.[ch] and
// src/object/{refcount.[ch],state.c,weak*.c}. Memory is x86's, the only target with a bias: the
// owner's plain stores wait in a buffer. Counts that overflow are left out: they change under a
// lock, after bias_share.
//
// .ci/checks/spin verifies it, and that each WITHOUT_ macro makes it fail.

// How many operations a thread makes before it drops what it holds. The search fits in memory with
// either a third thread or two operations each.
#ifdef THREE_THREADS
#define THREADS 3
#define STEPS (me < 2 -> 1 : 0)
#else
#define THREADS 2
#define STEPS 2
#endif

#define WEAKLY_REFERENCED 1
#define ONE 2
#define COUNT(state) ((state) / ONE)
#define IS_OWNER (me == 0)

mtype = {TOKEN, MARK_ONE, MARK_ALL, SHARED};
mtype entry = TOKEN;
byte word;
bool variable, weak_lock; // the weak variable refers to the object, or is nil
bool frees_directly;      // the class has nothing to run

chan store_buffer = [2] of {byte};
byte latest_store;
bool in_sequence;

// What the checks know, and the threads do not.
byte holders, deaths, finished;
bool is_freed;

#define WORD (IS_OWNER && len(store_buffer) -> latest_store : word)

inline commit_store() {
    assert(!is_freed);
    store_buffer ? word;
    latest_store = (len(store_buffer) -> latest_store : 0)
}

inline drain() {
    do
    :: nempty(store_buffer) -> commit_store()
    :: empty(store_buffer) -> break
    od
}

// What any locked instruction does first.
inline fence() {
    if
    :: IS_OWNER -> drain()
    :: else
    fi
}

inline lock_acquire() { atomic { !weak_lock -> fence(); weak_lock = true } }

// The unlocking store stands behind the buffer's, which are none: the lock's holder only swaps.
inline lock_release() { weak_lock = false }

inline restart_all_sequences() {
    atomic {
#ifndef WITHOUT_BARRIER
        drain();
#ifndef WITHOUT_RESTART
        in_sequence = false;
#endif
#endif
        skip
    }
}

// Preemption or a signal may abort the sequence too.
inline bias_store(value) {
    atomic { in_sequence = true; ok = entry == TOKEN }
    atomic {
        if
        :: ok && in_sequence && len(store_buffer) < 2 ->
            latest_store = value;
            store_buffer ! latest_store
        :: ok = false
        fi;
        in_sequence = false
    }
}

inline bias_swap(value) {
    atomic {
        fence();
        ok = word == state;
        if
        :: ok -> word = value
        :: else
        fi
    }
}

// With bias_is_foreign before it. The owner too revokes a page that it finds marked.
inline bias_share() {
    atomic {
        if
        :: entry == SHARED || (entry == TOKEN && IS_OWNER) -> ok = false
#ifdef WITHOUT_SECOND_BARRIER
        :: entry == MARK_ONE -> ok = false
#endif
        :: else -> fence(); entry = MARK_ONE; ok = true
        fi
    }
    if
    :: ok -> restart_all_sequences(); entry = SHARED
    :: else
    fi
}

inline object_deallocate() {
    atomic { assert(holders == 0 && deaths == 0); deaths++ }
    if
    :: WORD & WEAKLY_REFERENCED -> lock_acquire(); variable = false; lock_release()
    :: else
    fi;
    // The tombstone, which has a count of 0.
    atomic { fence(); assert(!variable); is_freed = true; word = 0 }
    // page_close_if_dead, with no barrier, and then another thread's object in the same place.
    if
    :: !IS_OWNER -> entry = SHARED; word = ONE
    :: skip
    fi
}

inline owned_increment() {
    if
    :: IS_OWNER && entry == TOKEN ->
        state = WORD;
        if
        :: COUNT(state) > 0 -> bias_store(state + ONE)
        :: else -> ok = false
        fi
    :: else -> ok = false
    fi
}

inline refcount_try_retain() {
    do
    :: atomic { assert(!is_freed); state = WORD }
        if
        :: COUNT(state) == 0 -> ok = false; break
        :: else -> bias_share(); bias_swap(state + ONE)
        fi;
        if
        :: ok -> break
        :: else
        fi
    od
}

#ifdef WITHOUT_REVOKING_FOR_WEAK
#define MUST_SHARE (COUNT(state) > 1)
#else
#define MUST_SHARE (COUNT(state) > 1 || state & WEAKLY_REFERENCED)
#endif

inline refcount_release_was_zero() {
    do
    :: atomic { state = WORD; assert(!is_freed && COUNT(state) > 0) }
        if
        :: MUST_SHARE -> bias_share()
        :: else
        fi;
        bias_swap(state - ONE);
        if
        :: ok -> break
        :: else
        fi
    od
}

inline take_reference() { atomic { assert(deaths == 0); holders++; held++; state = 0 } }

inline retain() {
    owned_increment();
    if
    :: !ok -> refcount_try_retain(); assert(ok)
    :: else
    fi;
    take_reference()
}

inline release() {
    atomic { assert(deaths == 0); holders--; held--; ok = IS_OWNER && entry == TOKEN }
    state = WORD;
    if
    :: frees_directly && state == ONE -> ok = true
    :: else ->
        if
        :: ok && COUNT(state) > 0 -> bias_store(state - ONE)
        :: else -> ok = false
        fi
    fi;
    if
    :: !ok -> refcount_release_was_zero()
    :: else
    fi;
    if
    :: COUNT(state) == 1 -> object_deallocate()
    :: else
    fi;
    state = 0
}

inline state_set_flag() {
    do
    :: state = WORD;
        if
        :: state & WEAKLY_REFERENCED -> break
        :: else -> bias_share(); bias_swap(state | WEAKLY_REFERENCED)
        fi
    od
}

inline store_weak() {
    state_set_flag();
    lock_acquire();
    atomic { variable = true; state = 0 }
    lock_release()
}

inline load_registered() {
    owned_increment();
    if
    :: !ok ->
        lock_acquire();
        if
        :: variable -> refcount_try_retain()
        :: else
        fi;
        lock_release()
    :: else
    fi;
    if
    :: ok -> take_reference()
    :: else -> state = 0
    fi
}

proctype thread(byte me; byte held) {
    byte state, steps;
    bool ok;
    do
    :: steps < STEPS && held -> steps++; retain()
    :: steps < STEPS && held && !variable -> steps++; store_weak()
    :: steps < STEPS && variable -> steps++; load_registered()
    :: held -> release()
    :: !held -> break
    od;
    // bias_give_up, if the owner exits.
    atomic {
        if
        :: IS_OWNER -> drain(); entry = SHARED
        :: skip
        fi;
        finished++
    }
}

// A thread that holds an object on another of the owner's pages.
proctype revoke_all_if_due() {
end:
    atomic { entry == TOKEN -> entry = MARK_ALL }
    restart_all_sequences();
    atomic {
        if
        :: entry == MARK_ALL -> entry = SHARED
        :: else
        fi
    }
}

proctype memory() {
end:
    do
    :: d_step { nempty(store_buffer) -> commit_store() }
    od
}

// The owner has made the object, and has given a reference to each of the others.
init {
    bit owner_holds;
    atomic {
        select(owner_holds : 0 .. 1);
        select(frees_directly : 0 .. 1);
        select(variable : 0 .. 1);
        holders = THREADS - 1 + owner_holds;
        word = holders * ONE + variable;
        run memory();
        run thread(0, owner_holds);
        run thread(1, 1);
#ifdef THREE_THREADS
        run thread(2, 1);
#else
        run revoke_all_if_due();
#endif
        owner_holds = 0
    }
    finished == THREADS;
    assert(deaths == 1 && is_freed && holders == 0)
}
