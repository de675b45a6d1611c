// Key-value observing.
//
// A registration is an Observance. It is served by a tree of Links, one for each key on its path
// and on the paths which that depends on. An object holds its links in an associated array.
// One lock covers the coming and going of those arrays; inside it, each array is the lock for its
// own contents. Observers are called with no lock held.
#import "collections/array.h"
#import "messaging/key_value.h"

NSKeyValueChangeKey const NSKeyValueChangeKindKey = @"kind";
NSKeyValueChangeKey const NSKeyValueChangeNewKey = @"new";
NSKeyValueChangeKey const NSKeyValueChangeOldKey = @"old";
NSKeyValueChangeKey const NSKeyValueChangeNotificationIsPriorKey = @"notificationIsPrior";

static long links_key; // its address is also the lock, since @synchronized reads no object
#define LINKS_LOCK ((id)(void *)&links_key)

@interface NSKeyValueObservance : NSObject {
  @package
    const void *_observerAddress; // for removal from the observer's own -dealloc
}
@property(weak) id observer, object;
@property(nonatomic, copy) NSString *path;
@property(nonatomic) NSKeyValueObservingOptions options;
@property(nonatomic) void *context;
@end

@implementation NSKeyValueObservance

- (id)value {
    return [self.object valueForKeyPath:_path] ?: [NSNull null];
}

- (void)notifyWithOldValue:(id)old prior:(BOOL)prior {
    id object = self.object;
    if (!object) return;
    NSMutableDictionary *change = [NSMutableDictionary dictionary];
    change[NSKeyValueChangeKindKey] = @(NSKeyValueChangeSetting);
    change[NSKeyValueChangeOldKey] = old;
    if (prior) change[NSKeyValueChangeNotificationIsPriorKey] = @YES;
    if (!prior && _options & NSKeyValueObservingOptionNew)
        change[NSKeyValueChangeNewKey] = [self value];
    [self.observer observeValueForKeyPath:_path ofObject:object change:change context:_context];
}

- (void)dealloc {
    [_path release];
    [super dealloc];
}

@end

@interface NSKeyValueLink : NSObject {
  @package
    NSKeyValueObservance *_observance;
}
@property(weak) id object;
@property(nonatomic, retain) NSKeyValueObservance *observance;
@property(nonatomic, copy) NSString *key, *rest;
@property(retain) NSKeyValueLink *next;                  // for the rest, on the key's value
@property(copy) NSArray<NSKeyValueLink *> *dependencies; // on the same object
@property(weak) NSKeyValueLink *dependent;               // the link whose dependency this is
@property BOOL isRoot, detached;
@end

static NSMutableArray<NSKeyValueLink *> *live_links(id object) {
    return is_tagged(object) ? nil : objc_getAssociatedObject(object, &links_key);
}

static NSArray<NSKeyValueLink *> *links_of(id object) {
    NSMutableArray *links = live_links(object);
    if (!links) return nil;
    @synchronized(links) {
        return [[links copy] autorelease];
    }
}

// The caller holds the link, so it is not freed under the locks.
static void update_links(id object, NSKeyValueLink *link, bool adds) {
    if (!object || is_tagged(object)) return;
    @synchronized(LINKS_LOCK) {
        NSMutableArray *links = live_links(object) ?: [NSMutableArray array];
        @synchronized(links) {
            NSUInteger index = adds ? NSNotFound : [links indexOfObjectIdenticalTo:link];
            if (index != NSNotFound) [links removeObjectAtIndex:index];
            if (adds) [links addObject:link];
        }
        objc_setAssociatedObject(object, &links_key, links.count ? links : nil,
                                 OBJC_ASSOCIATION_RETAIN);
        if (links.count == 0) notifying_end(object);
    }
}

static void link_detach(NSKeyValueLink *link);

static void link_detach_children(NSKeyValueLink *link) {
    link_detach(link.next);
    for (NSKeyValueLink *dependency in link.dependencies) link_detach(dependency);
}

static void link_detach(NSKeyValueLink *link) {
    if (!link || link.detached) return;
    SCOPED_OBJECT id held = [link retain];
    link.detached = YES;
    link_detach_children(link);
    update_links(link.object, link, false);
}

// `above` holds the keys that led here on this object, so that keys may depend on one another.
static NSKeyValueLink *link_attach(id object, NSString *path, NSKeyValueObservance *observance,
                                   NSArray *above) {
    NSString *rest, *key = key_path_split(path, &rest);
    if (!object || [above containsObject:key]) return nil;
    NSKeyValueLink *link = [[NSKeyValueLink new] autorelease];
    link.object = object;
    link.observance = observance;
    link.key = key;
    link.rest = rest;
    NSMutableArray *dependencies = [NSMutableArray array];
    for (NSString *other in [[object class] keyPathsForValuesAffectingValueForKey:key]) {
        NSKeyValueLink *dependency =
            link_attach(object, other, observance, [above arrayByAddingObject:key]);
        dependency.dependent = link;
        if (dependency) [dependencies addObject:dependency];
    }
    link.dependencies = dependencies;
    if (rest) link.next = link_attach([object valueForKey:key], rest, observance, @[]);
    update_links(object, link, true);
    notifying_begin(object, key);
    return link;
}

// Moves the rest of each path to the new value, for a link and for all that it depends on.
static void link_follow(id object, NSKeyValueLink *link) {
    for (NSKeyValueLink *dependency in link.dependencies) link_follow(object, dependency);
    if (!link.rest || link.detached) return;
    id value = [object valueForKey:link.key];
    NSKeyValueLink *stale = link.next;
    if (value == stale.object) return;
    link.next = link_attach(value, link.rest, link.observance, @[]);
    link_detach(stale);
}

@implementation NSKeyValueLink

- (void)dealloc {
    if (!_detached) link_detach_children(self);
    [_observance release];
    [_key release];
    [_rest release];
    [_next release];
    [_dependencies release];
    [super dealloc];
}

@end

// A change that has begun on this thread. The newest comes first.
typedef struct Pending {
    struct Pending *older;
    id object;
    NSString *key;
    NSMutableArray<NSKeyValueLink *> *links; // newest first, as on a Mac
    NSMutableArray *old_values;              // one for each link, a placeholder if it wants none
} Pending;

static __thread Pending *pending;

// Unlists the key's newest change.
static Pending *take_pending(id object, NSString *key) {
    for (Pending **place = &pending; *place; place = &(*place)->older) {
        Pending *change = *place;
        if (change->object != object || ![change->key isEqualToString:key]) continue;
        *place = change->older;
        return change;
    }
    return NULL;
}

static void pending_free(Pending **change) {
    if (!*change) return;
    release((*change)->key);
    release((*change)->links);
    release((*change)->old_values);
    free(*change);
}

static Pending *pending_begin(id object, NSString *key) {
    Pending *change = memory_resize(NULL, 1, sizeof *change);
    *change = (Pending){pending, object, [key copy], [NSMutableArray new], [NSMutableArray new]};
    return pending = change;
}

static bool wants_old_value(NSKeyValueObservance *observance) {
    return observance.options & NSKeyValueObservingOptionOld;
}

static void finish_change(id object, NSString *key, bool happened) {
    __attribute__((cleanup(pending_free))) Pending *change = take_pending(object, key);
    for (NSUInteger i = 0; change && happened && i < change->links.count; i++) {
        NSKeyValueLink *link = change->links[i], *top = link;
        if (link.detached) continue;
        for (NSKeyValueLink *above; (above = top.dependent);) top = above;
        link_follow(object, top);
        id old = wants_old_value(link.observance) ? change->old_values[i] : nil;
        [link.observance notifyWithOldValue:old prior:NO];
    }
}

void observing_change(id object, NSString *key, void(NS_NOESCAPE ^ change)(void)) {
    bool happened = false;
    @try {
        if (key) [object willChangeValueForKey:key];
        change();
        happened = true;
    } @finally {
        if (!happened) finish_change(object, key, false);
    }
    if (key) [object didChangeValueForKey:key];
}

bool observing_is_automatic(id object, NSString *key) {
    return live_links(object) && [[object class] automaticallyNotifiesObserversForKey:key];
}

// The newest registration that matches.
static NSKeyValueLink *find_root(id object, id observer, NSString *path, void *const *context) {
    NSMutableArray *links = live_links(object);
    if (!links) return nil;
    @synchronized(links) {
        Span span = array_span(links);
        for (NSUInteger i = span.count; i-- > 0;) {
            NSKeyValueLink *link = span.objects[i];
            NSKeyValueObservance *observance = link->_observance;
            if (observance->_observerAddress == observer && link.isRoot &&
                [observance.path isEqualToString:path] &&
                (!context || observance.context == *context))
                return [[link retain] autorelease];
        }
    }
    return nil;
}

static void remove_observer(Call call, id observer, NSString *path, void *const *context) {
    NSKeyValueLink *link = find_root(call.receiver, observer, path, context);
    if (link) {
        link_detach(link);
        // From the object's own -dealloc, the link's weak reference to it is already nil.
        if (!link.object) update_links(call.receiver, link, false);
        return;
    }
    if (!is_tagged(call.receiver))
        raise_in(call, NSRangeException,
                 @"Cannot remove an observer <%s %p> for the key path \"%@\" because it is not "
                 @"registered as an observer.",
                 object_getClassName(observer), observer, path);
}

@implementation NSObject (NSKeyValueObserving)

- (void)addObserver:(NSObject *)observer
         forKeyPath:(NSString *)path
            options:(NSKeyValueObservingOptions)options
            context:(void *)context {
    require_argument(THIS_CALL, observer, "observer");
    require_argument(THIS_CALL, path, "key path");
    SCOPED_OBJECT NSKeyValueObservance *observance = [NSKeyValueObservance new];
    observance.observer = observer;
    observance->_observerAddress = observer;
    observance.object = self;
    observance.path = path;
    observance.options = options;
    observance.context = context;
    @autoreleasepool {
        link_attach(self, path, observance, @[]).isRoot = YES;
    }
    if (options & NSKeyValueObservingOptionInitial) [observance notifyWithOldValue:nil prior:NO];
}

- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path {
    remove_observer(THIS_CALL, observer, path, NULL);
}

- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path context:(void *)context {
    remove_observer(THIS_CALL, observer, path, &context);
}

- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    raise_in(THIS_CALL, NSInternalInconsistencyException,
             @"the message was received but not handled, for the key path \"%@\"", path);
}

- (void)willChangeValueForKey:(NSString *)key {
    Pending *change = NULL;
    for (NSKeyValueLink *link in links_of(self).reverseObjectEnumerator) {
        if (![link.key isEqualToString:key]) continue;
        NSKeyValueObservance *observance = link.observance;
        id old = wants_old_value(observance) ? [observance value] : nil;
        if (!change) change = pending_begin(self, key);
        [change->links addObject:link];
        [change->old_values addObject:old ?: [NSNull null]];
        if (observance.options & NSKeyValueObservingOptionPrior)
            [observance notifyWithOldValue:old prior:YES];
    }
}

- (void)didChangeValueForKey:(NSString *)key {
    if (pending) finish_change(self, key, true);
}

+ (BOOL)automaticallyNotifiesObserversForKey:(NSString *)key {
    SEL selector = key_selector(self, "automaticallyNotifiesObserversOf", key);
    return !selector || SEND(BOOL)(self, selector);
}

+ (NSSet *)keyPathsForValuesAffectingValueForKey:(NSString *)key {
    SEL selector = key_selector(self, "keyPathsForValuesAffecting", key);
    return selector ? SEND(id)(self, selector) : [NSSet set];
}

@end
