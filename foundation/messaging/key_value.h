// What key-value coding and observing share.
#pragma once

#import "support/support.h"

// Cuts the first key off a path. `rest` becomes nil if there is no more.
NSString *key_path_split(NSString *path, NSString **rest);

// The method that sets a key, or NULL.
Method key_setter(id object, NSString *key);

// The selector made of a prefix and the capitalized key, if the object responds to it.
SEL key_selector(id object, const char *prefix, NSString *key);

// Moves the object to its notifying class, and makes that announce changes to the key.
void notifying_begin(id object, NSString *key);

// Moves the object back, unless someone has since moved it elsewhere.
void notifying_end(id object);

// Makes a change between -willChangeValueForKey: and -didChangeValueForKey:.
void observing_change(id object, NSString *key, void(NS_NOESCAPE ^ change)(void));

// Whether the object has observers, and leaves it to the library to tell them of this key.
bool observing_is_automatic(id object, NSString *key);
