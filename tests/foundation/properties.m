// Seeded random operations, checked against plain C models and against printf.
// runtime: foundation
// arc: yes
#import <Foundation/Foundation.h>

#include "test.h"

static uint64_t seed = 1;
static long live;

static uint32_t below(uint32_t limit) { return random_below(&seed, limit); }

static uint64_t random_bits(void) {
    uint64_t bits =
        (uint64_t)below(1 << 22) << 42 | (uint64_t)below(1 << 21) << 21 | below(1 << 21);
    return bits >> below(64);
}

// A counted object with a poor hash.
@interface Item : NSObject <NSCopying>
@property(readonly) int number;
@end
@implementation Item
- (instancetype)initWithNumber:(int)number {
    _number = number;
    live++;
    return self;
}
- (void)dealloc {
    live--;
}
- (NSUInteger)hash {
    return (NSUInteger)_number / 4;
}
- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:[Item class]] && [other number] == _number;
}
- (id)copyWithZone:(NSZone *)zone {
    return self;
}
@end

static Item *item(int number) { return [[Item alloc] initWithNumber:number]; }

enum { room = 4000 };
static int model[room];
static NSUInteger length;

static void model_replace(NSRange range, const int *values, NSUInteger count) {
    memmove(model + range.location + count, model + NSMaxRange(range),
            (length - NSMaxRange(range)) * sizeof(int));
    for (NSUInteger i = 0; i < count; i++) model[range.location + i] = values[i];
    length += count - range.length;
}

static NSRange random_range(uint32_t longest) {
    NSUInteger start = below(3) ? below(length + 1) : below(2) * length;
    return NSMakeRange(start, below(MIN(length - start, longest) + 1));
}

static void change_array(NSMutableArray *array) {
    int values[20] = {(int)below(50)};
    NSRange range = random_range(12), one = {range.location, 1};
    NSUInteger choice = below(range.location < length ? 8 : 4), count = below(14);
    if (choice < 3) {
        [array insertObject:item(values[0]) atIndex:range.location];
        model_replace(NSMakeRange(range.location, 0), values, 1);
    } else if (choice == 3) {
        NSMutableArray *other = [NSMutableArray array];
        for (NSUInteger i = 0; i < count; i++) [other addObject:item(values[i] = (int)below(50))];
        [array replaceObjectsInRange:range withObjectsFromArray:other];
        model_replace(range, values, count);
    } else if (choice == 4) {
        array[range.location] = item(values[0]);
        model_replace(one, values, 1);
    } else if (choice < 7 || below(8)) {
        [array removeObjectAtIndex:range.location];
        model_replace(one, NULL, 0);
    } else {
        [array removeObject:item(values[0])];
        for (NSUInteger i = length; i-- > 0;)
            if (model[i] == values[0]) model_replace(NSMakeRange(i, 1), NULL, 0);
    }
}

static void arrays(void) {
    NSMutableArray *array = [NSMutableArray array];
    for (int step = 0; step < 6000; step++) {
        @autoreleasepool {
            if (length > room - 100 || below(400) == 0) {
                [array removeAllObjects];
                length = 0;
            }
            change_array(array);
        }
        NSUInteger index = 0;
        for (Item *each in array) CHECK_EQ(each.number, model[index++]);
        CHECK(index == length && array.count == length && live == (long)length);
    }
}

// Keys of every kind. Each number has two forms that must be taken for the same key.
static id key_for(int number) {
    NSString *text =
        [NSString stringWithFormat:number % 8 < 4 ? @"%d" : @"a longer key %d", number];
    switch (number % 4) {
    case 0: return below(2) ? @(number) : @((double)number);
    case 1:
        return below(2) ? text
                        : [[[text stringByAppendingString:@"é"] mutableCopy]
                              substringToIndex:text.length];
    case 2: return below(2) ? @[ text ] : [@[ [text mutableCopy] ] mutableCopy];
    default: return item(number);
    }
}

static void tables(void) {
    enum { keys = 300 };
    int values[keys] = {0};
    NSUInteger count = 0;
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    NSMutableSet *set = [NSMutableSet set];
    for (int step = 1; step < 12000; step++) {
        @autoreleasepool {
            int number = (int)below(keys), probe = (int)below(keys);
            bool adds = below(10) < (step / 2000 % 2 ? 2 : 8);
            count += adds - (values[number] != 0);
            values[number] = adds ? step : 0;
            dictionary[key_for(number)] = adds ? item(step) : nil;
            adds ? [set addObject:key_for(number)] : [set removeObject:key_for(number)];
            CHECK_EQ([dictionary[key_for(probe)] number], values[probe]);
            CHECK_EQ([set containsObject:key_for(probe)], values[probe] != 0);
            CHECK(dictionary.count == count && set.count == count);
            if (step % 200) continue;
            CHECK([set isEqual:[NSSet setWithArray:dictionary.keyEnumerator.allObjects]]);
            CHECK([[dictionary copy] isEqual:dictionary] && [[set copy] hash] == set.hash);
        }
    }
}

static NSString *random_text(int *units, NSUInteger count, uint32_t alphabet) {
    static const unichar letters[] = {'a', 'b', 0, 0xe9, 0x4e2d, 0xd83d, 0xde00};
    unichar characters[32];
    for (NSUInteger i = 0; i < count; i++) units[i] = characters[i] = letters[below(alphabet)];
    return [NSString stringWithCharacters:characters length:count];
}

static NSUInteger model_find(const int *needle, NSUInteger count, bool last) {
    NSUInteger found = NSNotFound;
    for (NSUInteger i = 0; i + count <= length && (last || found == NSNotFound); i++)
        if (memcmp(model + i, needle, count * sizeof(int)) == 0) found = i;
    return found;
}

static void strings(void) {
    NSMutableString *string = [NSMutableString string];
    length = 0;
    for (int step = 0; step < 5000; step++) {
        @autoreleasepool {
            int units[32];
            uint32_t alphabet = step / 100 % 2 ? 7 : 3;
            NSUInteger count = below(14);
            NSRange range = step % 100 ? random_range(12) : NSMakeRange(0, length);
            [string replaceCharactersInRange:range withString:random_text(units, count, alphabet)];
            model_replace(range, units, count);
            NSString *copy = [string copy],
                     *needle = random_text(units, count = 1 + below(4), alphabet);
            CHECK(copy.length == length && [copy isEqual:string] && copy.hash == string.hash);
            for (NSUInteger i = 0; i < length; i++) CHECK_EQ([copy characterAtIndex:i], model[i]);
            bool last = below(2);
            NSStringCompareOptions options = NSLiteralSearch | (last ? NSBackwardsSearch : 0);
            CHECK_EQ([copy rangeOfString:needle options:options].location,
                     model_find(units, count, last));
            CHECK([[[copy componentsSeparatedByString:needle] componentsJoinedByString:needle]
                isEqual:copy]);
            NSData *bytes = [copy dataUsingEncoding:NSUTF8StringEncoding];
            CHECK(bytes || alphabet == 7);
            CHECK(!bytes || [copy isEqual:[[NSString alloc] initWithData:bytes
                                                                encoding:NSUTF8StringEncoding]]);
        }
    }
}

// A long string moves whichever side of a change is shorter, and may widen at any point.
static void long_strings(void) {
    for (int round = 0; round < 12; round++) {
        NSMutableString *string = [NSMutableString string];
        length = 0;
        for (int step = 0; step < 1200; step++) {
            int units[32];
            bool grows = length < 300 || (step / 200 % 2 == 0 && length < room - 100);
            NSUInteger count = below(grows ? 20 : 4);
            NSRange range = random_range(grows ? 4 : 20);
            [string replaceCharactersInRange:range
                                  withString:random_text(units, count, step > round * 100 ? 7 : 3)];
            model_replace(range, units, count);
            CHECK_EQ(string.length, length);
            for (NSUInteger i = below(20); i < length; i += 20)
                CHECK_EQ([string characterAtIndex:i], model[i]);
        }
    }
}

// Each spelling of a letter is one cluster, and folds as the others of its letter do.
static NSString *spelled(const int *letters, NSUInteger count, NSUInteger *offsets) {
    NSString *const spellings[][3] = {
        {@"e", @"E", @"e"}, {@"é", @"e\u0301", @"É"}, {@"中", @"中", @"中"}, {@"𐐨", @"𐐀", @"𐐨"}};
    NSMutableString *text = [NSMutableString string];
    for (NSUInteger i = 0; i <= count; i++) {
        offsets[i] = text.length;
        if (i < count) [text appendString:spellings[letters[i]][below(3)]];
    }
    return text;
}

static void folded_searches(void) {
    for (int round = 0; round < 3000; round++) {
        int letters[8];
        uint32_t alphabet = 2 + below(3);
        NSUInteger offsets[81], count = 1 + below(5);
        length = below(80);
        for (NSUInteger i = 0; i < length; i++) model[i] = (int)below(alphabet);
        for (NSUInteger i = 0; i < count; i++) letters[i] = (int)below(alphabet);
        NSString *needle = spelled(letters, count, offsets),
                 *text = spelled(model, length, offsets);
        bool last = below(2), anchored = below(4) == 0;
        NSUInteger at = model_find(letters, count, last);
        if (anchored && at != (last ? length - count : 0)) at = NSNotFound;
        NSRange found =
            [text rangeOfString:needle
                        options:NSCaseInsensitiveSearch | (last ? NSBackwardsSearch : 0) |
                                (anchored ? NSAnchoredSearch : 0)];
        CHECK_EQ(found.location, at == NSNotFound ? at : offsets[at]);
        CHECK_EQ(found.length, at == NSNotFound ? 0 : offsets[at + count] - offsets[at]);
    }
}

static id random_sortable(int kind) {
    int units[32];
    switch (kind) {
    case 0: return @((long)random_bits() >> 10 ^ -(long)below(2));
    case 1: return below(2) ? @(random_bits()) : @(((int)below(2000) - 1000) / 7.0);
    case 2: return [@"shared " stringByAppendingString:random_text(units, below(14), 3)];
    case 3: return random_text(units, below(10), 3);
    default: return random_text(units, below(6), 5);
    }
}

// Equal elements must keep their order, so the result is unique, down to identity.
static void sorting(void) {
    for (int round = 0; round < 100; round++) {
        NSMutableArray *array = [NSMutableArray array], *expected = [NSMutableArray array];
        for (uint32_t count = below(round % 3 ? 40 : 400); count > 0; count--) {
            NSString *object = random_sortable(round % 5);
            NSUInteger place = expected.count;
            while (place > 0 && [object compare:expected[place - 1]] == NSOrderedAscending) place--;
            [expected insertObject:object atIndex:place];
            [array addObject:object];
        }
        NSArray *by_block = [array sortedArrayUsingComparator:^(NSString *first, NSString *second) {
            return [first compare:second];
        }];
        [array sortUsingSelector:@selector(compare:)];
        for (NSUInteger i = 0; i < expected.count; i++)
            CHECK(array[i] == expected[i] && by_block[i] == expected[i]);
    }
}

static double random_real(void) {
    uint64_t bits = random_bits() << below(2) * 12;
    double any;
    memcpy(&any, &bits, sizeof any);
    double scales[] = {any, ldexp((double)bits, (int)below(140) - 130), below(4000) / 16.0,
                       INFINITY};
    return scales[below(below(20) ? 3 : 4)] * (below(2) ? 1 : -1);
}

static void formats(void) {
    static const char *const sizes[] = {"hh", "h", "", "l", "ll", "z"};
    for (int round = 0; round < 20000; round++) {
        @autoreleasepool {
            char format[32] = "<%", *end = format + 2, expected[512];
            for (int i = 0; i < 5; i++)
                if (below(4) == 0) *end++ = "-+ #0"[i];
            if (below(2)) end += sprintf(end, "%u", 1 + below(24));
            if (below(2)) end += sprintf(end, ".%u", below(22));
            NSString *actual;
            if (below(2)) {
                sprintf(end, "%s%c>", sizes[below(6)], "diuoxX"[below(6)]);
                uint64_t value = below(8) ? random_bits() ^ -(uint64_t)below(2) : 0;
                snprintf(expected, sizeof expected, format, value);
                actual = [NSString stringWithFormat:@(format), value];
            } else {
                sprintf(end, "%c>", "ffffFeEgGaA"[below(11)]);
                double value = random_real();
                snprintf(expected, sizeof expected, format, value);
                actual = [NSString stringWithFormat:@(format), value];
            }
            CHECK_STR(actual.UTF8String, expected);
        }
    }
}

int main(void) {
    void (*const parts[])(void) = {arrays,       tables,  strings, folded_searches,
                                   long_strings, sorting, formats};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        @autoreleasepool {
            parts[i]();
        }
        CHECK_EQ(live, 0);
    }
}
