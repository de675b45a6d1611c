// Key-value coding and observing, and weak references to observed objects.
#import "check.h"

@interface Account : NSObject
@property(nonatomic) double balance;
@property(nonatomic) NSRange term;
@property(nonatomic, weak) Account *parent;
@end
@implementation Account
@end

@interface Auditor : NSObject
@property(nonatomic) NSMutableArray *seen;
@end
@implementation Auditor
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    [self.seen addObject:change[NSKeyValueChangeNewKey]];
}
@end

int main(void) {
    Account *child = [Account new];
    @autoreleasepool {
        Account *account = [Account new];
        Auditor *auditor = [Auditor new];
        auditor.seen = [NSMutableArray array];
        [account addObserver:auditor
                  forKeyPath:@"balance"
                     options:NSKeyValueObservingOptionNew
                     context:NULL];
        child.parent = account;
        account.balance = 5;
        [child setValue:@7.5 forKeyPath:@"parent.balance"];
        [account removeObserver:auditor forKeyPath:@"balance"];
        account.balance = 9;
        CHECK([auditor.seen isEqual:@[ @5, @7.5 ]] && [account class] == [Account class]);

        [account setValue:[NSValue valueWithRange:NSMakeRange(2, 3)] forKey:@"term"];
        CHECK(account.term.length == 3);
        CHECK([[@[ account, child ] valueForKeyPath:@"@sum.balance"] intValue] == 9);
    }
    CHECK(child.parent == nil);
}
