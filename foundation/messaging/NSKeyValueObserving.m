// Key-value observing.
//
// A registration is an Observance. It is served by a tree of Links, one for each key on its path
// and on the paths which that depends on. An object holds its links in an immutable array,
// associated with it and replaced under the lock. Observers are called with no lock held.
#import "messaging/key_value.h"

NSKeyValueChangeKey const NSKeyValueChangeKindKey = @"kind";
NSKeyValueChangeKey const NSKeyValueChangeNewKey = @"new";
NSKeyValueChangeKey const NSKeyValueChangeOldKey = @"old";
NSKeyValueChangeKey const NSKeyValueChangeNotificationIsPriorKey = @"notificationIsPrior";

static long links_key; // its address is also the lock, since @synchronized reads no object
#define LINKS_LOCK ((id)(void *)&links_key)

@interface NSKeyValueObservance : NSObject
@property(weak) id observer, object;
@property(assign) const void *observerAddress; // for removal from the observer's own -dealloc
@property(copy) NSString *path;
@property NSKeyValueObservingOptions options;
@property void *context;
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

@interface NSKeyValueLink : NSObject
@property(weak) id object;
@property(retain) NSKeyValueObservance *observance;
@property(copy) NSString *key, *rest;
@property(retain) NSKeyValueLink *next;                  // for the rest, on the key's value
@property(copy) NSArray<NSKeyValueLink *> *dependencies; // on the same object
@property BOOL isRoot, detached;
@end

static NSArray<NSKeyValueLink *> *links_of(id object) {
    return is_tagged(object) ? nil : objc_getAssociatedObject(object, &links_key);
}

static void update_links(id object, NSKeyValueLink *link, bool adds) {
    if (!object || is_tagged(object)) return;
    // The old array is freed outside the lock, which links take as they go.
    SCOPED_OBJECT NSArray *old = nil;
    @synchronized(LINKS_LOCK) {
        old = [links_of(object) retain];
        SCOPED_OBJECT NSMutableArray *links = [[NSMutableArray alloc] initWithArray:old];
        adds ? [links addObject:link] : [links removeObjectIdenticalTo:link];
        objc_setAssociatedObject(object, &links_key, links.count ? links : nil,
                                 OBJC_ASSOCIATION_COPY);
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
        id dependency = link_attach(object, other, observance, [above arrayByAddingObject:key]);
        if (dependency) [dependencies addObject:dependency];
    }
    link.dependencies = dependencies;
    if (rest) link.next = link_attach([object valueForKey:key], rest, observance, @[]);
    update_links(object, link, true);
    notifying_begin(object, key);
    return link;
}

// Moves the rest of a path to the new value, for the link and for those that depend on it.
static void links_follow(id object, NSKeyValueObservance *observance) {
    for (NSKeyValueLink *link in links_of(object)) {
        if (!link.rest || link.detached || link.observance != observance) continue;
        id value = [object valueForKey:link.key];
        if (value == link.next.object) continue;
        NSKeyValueLink *stale = link.next;
        link.next = link_attach(value, link.rest, observance, @[]);
        link_detach(stale);
    }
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
    id object, old_value;
    NSKeyValueLink *link;
} Pending;

static __thread Pending *pending;

// Unlists the link's newest change.
static Pending *take_pending(id object, NSKeyValueLink *link) {
    for (Pending **place = &pending; *place; place = &(*place)->older) {
        Pending *change = *place;
        if (change->object != object || change->link != link) continue;
        *place = change->older;
        return change;
    }
    return NULL;
}

static void pending_free(Pending **change) {
    if (!*change) return;
    release((*change)->old_value);
    release((*change)->link);
    free(*change);
}

// The links whose change of this key is open, each once, oldest first.
static NSArray<NSKeyValueLink *> *pending_links(id object, NSString *key) {
    NSMutableArray *links = nil;
    for (Pending *change = pending; change; change = change->older) {
        if (change->object != object || ![change->link.key isEqualToString:key]) continue;
        if (!links) links = [NSMutableArray array];
        if (![links containsObject:change->link]) [links insertObject:change->link atIndex:0];
    }
    return links;
}

static void finish_change(id object, NSString *key, bool happened) {
    NSMutableArray *calls = [NSMutableArray array];
    for (NSKeyValueLink *link in pending_links(object, key)) {
        __attribute__((cleanup(pending_free))) Pending *change = take_pending(object, link);
        if (happened)
            [calls addObject:change->old_value ? @[ link, change->old_value ] : @[ link ]];
    }
    for (NSArray *call in calls) {
        NSKeyValueLink *link = call[0];
        if (link.detached) continue;
        links_follow(object, link.observance);
        [link.observance notifyWithOldValue:call.count > 1 ? call[1] : nil prior:NO];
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
    return links_of(object) && [[object class] automaticallyNotifiesObserversForKey:key];
}

static void remove_observer(Call call, id observer, NSString *path, void *const *context) {
    for (NSKeyValueLink *link in links_of(call.receiver).reverseObjectEnumerator) {
        NSKeyValueObservance *observance = link.observance;
        if (!link.isRoot || observance.observerAddress != observer ||
            ![observance.path isEqualToString:path] || (context && observance.context != *context))
            continue;
        link_detach(link);
        // From the object's own -dealloc, the link's weak reference to it is already nil.
        update_links(call.receiver, link, false);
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
    observance.observerAddress = observer;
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
    for (NSKeyValueLink *link in links_of(self).reverseObjectEnumerator) {
        if (![link.key isEqualToString:key]) continue;
        NSKeyValueObservance *observance = link.observance;
        id old = observance.options & NSKeyValueObservingOptionOld ? [observance value] : nil;
        Pending *change = memory_resize(NULL, 1, sizeof *change);
        *change = (Pending){pending, self, retained(old), retained(link)};
        pending = change;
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
