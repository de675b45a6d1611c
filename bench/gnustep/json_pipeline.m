// Parses orders from JSON, builds models, groups and sorts them, and writes a report as JSON.
#import <Foundation/Foundation.h>

@interface Item : NSObject
@property(nonatomic, copy) NSString *product;
@property(nonatomic) NSInteger quantity, cents;
@end
@implementation Item
@end

@interface Order : NSObject
@property(nonatomic, copy) NSString *customer, *city;
@property(nonatomic, copy) NSArray *items;
@end
@implementation Order
+ (instancetype)orderWithFields:(NSDictionary *)fields {
    Order *order = [self new];
    order.customer = fields[@"customer"][@"name"];
    order.city = fields[@"customer"][@"city"];
    NSMutableArray *items = [NSMutableArray array];
    for (NSDictionary *line in fields[@"items"]) {
        Item *item = [Item new];
        item.product = line[@"product"];
        item.quantity = [line[@"quantity"] integerValue];
        item.cents = [line[@"cents"] integerValue];
        [items addObject:item];
    }
    order.items = items;
    return order;
}
- (NSInteger)total {
    NSInteger total = 0;
    for (Item *item in self.items) total += item.quantity * item.cents;
    return total;
}
@end

static unsigned next_below(unsigned limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 33) % limit;
}

static NSData *make_input(int orders) {
    NSMutableData *input = [NSMutableData data];
    char text[200];
    for (int i = 0; i < orders; i++) {
        unsigned customer = next_below(orders / 8 + 1);
        [input appendBytes:text
                    length:snprintf(text, sizeof text,
                                    "%c{\"customer\":{\"name\":\"Customer %u\",\"city\":\"City "
                                    "number %u\"},\"items\":",
                                    i ? ',' : '[', customer, customer % 50)];
        for (unsigned line = 0, lines = 1 + next_below(5); line < lines; line++) {
            unsigned product = next_below(500), quantity = 1 + next_below(9);
            [input
                appendBytes:text
                     length:snprintf(text, sizeof text,
                                     "%c{\"product\":\"Product %u\",\"quantity\":%u,\"cents\":%u}",
                                     line ? ',' : '[', product, quantity, 99 + product * 7)];
        }
        [input appendBytes:"]}" length:2];
    }
    [input appendBytes:"]" length:1];
    return input;
}

static NSDictionary *summarise(NSString *city, NSMutableArray *orders) {
    [orders sortUsingComparator:^NSComparisonResult(Order *left, Order *right) {
        NSInteger difference = [right total] - [left total];
        if (difference) return difference < 0 ? NSOrderedAscending : NSOrderedDescending;
        return [left.customer compare:right.customer];
    }];
    NSMutableDictionary *sold = [NSMutableDictionary dictionary];
    for (Order *order in orders)
        for (Item *item in order.items)
            sold[item.product] = @([sold[item.product] integerValue] + item.quantity);
    NSMutableArray *largest = [NSMutableArray array];
    for (Order *order in [orders subarrayWithRange:NSMakeRange(0, MIN(20, orders.count))])
        [largest addObject:[NSString stringWithFormat:@"%@: %ld", order.customer, [order total]]];
    return @{@"city" : city, @"products" : @(sold.count), @"largest" : largest};
}

static NSData *report(NSData *input) {
    NSMutableDictionary *cities = [NSMutableDictionary dictionary];
    for (NSDictionary *fields in [NSJSONSerialization JSONObjectWithData:input
                                                                 options:0
                                                                   error:NULL]) {
        Order *order = [Order orderWithFields:fields];
        if (!cities[order.city]) cities[order.city] = [NSMutableArray array];
        [cities[order.city] addObject:order];
    }
    NSMutableArray *summaries = [NSMutableArray array];
    for (NSString *city in [cities.allKeys sortedArrayUsingSelector:@selector(compare:)])
        [summaries addObject:summarise(city, cities[city])];
    return [NSJSONSerialization dataWithJSONObject:summaries options:0 error:NULL];
}

int main(int argc, char **argv) {
    int orders = argc > 1 ? atoi(argv[1]) : 20000;
    for (int batch = 0; batch < 3; batch++) {
        @autoreleasepool {
            printf("report of %lu bytes\n", report(make_input(orders)).length);
        }
    }
}
