// An outliner with undo: items know their parents weakly, and each edit marks a path for layout.
#import <Foundation/Foundation.h>

@interface Item : NSObject
@property(weak) Item *parent;
@property Item *firstChild, *nextSibling;
@property(copy) NSString *title;
@property(readonly) NSUInteger lines;
@end

@implementation Item {
    NSUInteger knownLines; // 0 when an edit below has made it stale
}
- (void)invalidate {
    for (Item *item = self; item; item = item.parent) item->knownLines = 0;
}
- (void)insertChild:(Item *)child {
    child.parent = self;
    child.nextSibling = _firstChild;
    self.firstChild = child;
    [self invalidate];
}
- (Item *)removeFirstChild {
    Item *child = _firstChild;
    self.firstChild = child.nextSibling;
    child.nextSibling = child.parent = nil;
    [self invalidate];
    return child;
}
- (NSUInteger)lines {
    if (knownLines) return knownLines;
    knownLines = 1 + _title.length / 12;
    for (Item *child = _firstChild; child; child = child->_nextSibling) knownLines += child.lines;
    return knownLines;
}
- (Item *)duplicate {
    Item *copy = [Item new];
    copy->_title = _title;
    for (Item *child = _firstChild; child; child = child->_nextSibling)
        [copy insertChild:[child duplicate]];
    return copy;
}
@end

static unsigned next_below(unsigned limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 33) % limit;
}

static Item *make_section(int depth) {
    Item *item = [Item new];
    item.title = [NSString stringWithFormat:@"Section %u", next_below(100000)];
    for (int i = 0; depth && i < 4; i++) [item insertChild:make_section(depth - 1)];
    return item;
}

static Item *pick(Item *item, int depth) {
    for (; depth && item.firstChild; depth--) {
        item = item.firstChild;
        while (item.nextSibling && next_below(4)) item = item.nextSibling;
    }
    return item;
}

// Pastes a copy of one section into another, or cuts one. Returns what undoes that.
static void (^edit(Item *document))(void) {
    Item *target = pick(document, 3);
    if (next_below(3) == 0 && target.firstChild) {
        Item *removed = [target removeFirstChild];
        return ^{
            [target insertChild:removed];
        };
    }
    [target insertChild:[pick(document, 4) duplicate]];
    return ^{
        [target removeFirstChild];
    };
}

int main(int argc, char **argv) {
    @autoreleasepool {
        Item *document = make_section(7);
        NSMutableArray *history = [NSMutableArray array];
        NSUInteger longest = 0;
        for (int session = argc > 1 ? atoi(argv[1]) : 20; session > 0; session--) {
            @autoreleasepool {
                for (int i = 0; i < 2000; i++) {
                    [history addObject:edit(document)];
                    longest = MAX(longest, document.lines);
                }
                for (; history.count;[history removeLastObject])
                    ((void (^)(void))history.lastObject)();
            }
        }
        printf("%lu lines, at most %lu\n", document.lines, longest);
    }
}
