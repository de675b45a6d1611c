// Synthesized accessors own what they should, and atomic ones never tear.
// runtime: apple gnustep
// arc: both
#include "test.h"
#include <atomic>

static std::atomic<long> alive;

struct Wide {
    long values[8];
};

struct Twins {
    long first = 0, second = 0;
    Twins() = default;
    Twins(long value) : first(value), second(value) {}
    Twins(const Twins &other) { *this = other; }
    Twins &operator=(const Twins &other) {
        first = other.first;
        if (first % 256 == 1) sched_yield();
        second = other.second;
        return *this;
    }
};

@interface Value : NSObject {
  @public
    int generation;
}
@end
@implementation Value
- (id)init {
    alive++;
    return self;
}
- (id)copyWithZone:(struct _NSZone *)zone {
    Value *copy = [Value new];
    copy->generation = generation + 1;
    return copy;
}
- (void)dealloc {
    generation = -1;
    alive--;
    SUPER_DEALLOC;
}
@end

@interface Holder : NSObject
@property(retain) Value *atomic;
@property(retain, nonatomic) Value *plain;
@property(copy) Value *atomicCopy;
@property(copy, nonatomic) Value *plainCopy;
@property Wide wide;
@property Twins twins;
@end
@implementation Holder
@end

static Holder *holder;

static void ownership() {
    @autoreleasepool {
        Value *value = [Value new];
        holder.atomic = holder.plain = holder.atomicCopy = holder.plainCopy = value;
        holder.plain = holder.plain;
        CHECK(holder.atomic == value && holder.plain == value);
        CHECK(holder.atomicCopy->generation == 1 && holder.plainCopy->generation == 1);
        RELEASE(value);
    }
    CHECK_EQ(alive, 3);
    holder.atomic = holder.plain = holder.atomicCopy = holder.plainCopy = nil;
    CHECK_EQ(alive, 0);
}

static void *churn(void *) {
    for (long i = 0; i < 5000; i++) {
        @autoreleasepool {
            Value *value = [Value new];
            holder.atomic = value;
            RELEASE(value);
            holder.wide = Wide{{i, i, i, i, i, i, i, i}};
            holder.twins = Twins(i);
            Wide wide = holder.wide;
            Twins twins = holder.twins;
            CHECK(wide.values[0] == wide.values[7] && twins.first == twins.second);
            CHECK_EQ(holder.atomic->generation, 0);
        }
    }
    return nullptr;
}

int main() {
    holder = [Holder new];
    ownership();
    pthread_t threads[] = {start_thread(churn, nullptr), start_thread(churn, nullptr)};
    for (pthread_t thread : threads) join_thread(thread);
    holder.atomic = nil;
    CHECK_EQ(alive, 0);
}
