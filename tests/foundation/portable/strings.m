// Strings and formats.
// runtime: foundation
// arc: yes
#import "../support/show.h"

static void units(void) {
    NSString *mixed = @"aé中😀z";
    SHOW_NUMBER(mixed.length);                                            // expect: 6
    SHOW_NUMBER([mixed characterAtIndex:2]);                              // expect: 20013
    SHOW_NUMBER([mixed characterAtIndex:3]);                              // expect: 55357
    SHOW_NUMBER([mixed lengthOfBytesUsingEncoding:NSUTF8StringEncoding]); // expect: 11
    SHOW([mixed substringWithRange:NSMakeRange(2, 3)]);                   // expect: 中😀
    SHOW([mixed substringFromIndex:5]);                                   // expect: z
    SHOW([mixed substringToIndex:2]);                                     // expect: aé
    show_range([mixed rangeOfString:@"😀"]);                              // expect: 3+2
    show_range([@"ae\u0301b" rangeOfComposedCharacterSequenceAtIndex:2]); // expect: 1+2
    SHOW_NUMBER([mixed isEqual:@("aé中😀z")]);                            // expect: 1
    SHOW_NUMBER(mixed.hash == [[mixed mutableCopy] hash]);                // expect: 1
    SHOW_NUMBER([@"z" hash] == [[mixed substringFromIndex:5] hash]);      // expect: 1
    SHOW_NUMBER([@"é" isEqualToString:@"e\u0301"]);                       // expect: 0
    SHOW_NUMBER([@"1" isEqual:@1]);                                       // expect: 0
    SHOW_RAISED([mixed substringFromIndex:7]); // expect: NSRangeException
    SHOW_RAISED([mixed substringWithRange:NSMakeRange(1, NSUIntegerMax)]);
    // expect: NSRangeException
}

static void comparing(void) {
    SHOW_NUMBER([@"apple" compare:@"banana"]);                         // expect: -1
    SHOW_NUMBER([@"app" compare:@"apple"]);                            // expect: -1
    SHOW_NUMBER([@"b" compare:@"B"]);                                  // expect: 1
    SHOW_NUMBER([@"é" compare:@"e\u0301"]);                            // expect: 0
    SHOW_NUMBER([@"HeLLo" caseInsensitiveCompare:@"hello"]);           // expect: 0
    SHOW_NUMBER([@"ÉCOLE" caseInsensitiveCompare:@"école"]);           // expect: 0
    SHOW_NUMBER([@"file9" compare:@"file10"]);                         // expect: 1
    SHOW_NUMBER([@"file9" compare:@"file10" options:NSNumericSearch]); // expect: -1
    SHOW_NUMBER([@"中" compare:@"文"]);                                // expect: -1
    SHOW_NUMBER([@"中文字" hasPrefix:@"中文"]);                        // expect: 1
    SHOW_NUMBER([@"中文字" hasSuffix:@"中文"]);                        // expect: 0
    SHOW_NUMBER([@"haystack" containsString:@"st"]);                   // expect: 1
}

static void searching(void) {
    NSString *text = @"one two One two";
    show_range([text rangeOfString:@"two"]);                           // expect: 4+3
    show_range([text rangeOfString:@"two" options:NSBackwardsSearch]); // expect: 12+3
    show_range([text rangeOfString:@"two" options:NSAnchoredSearch]);  // expect: not found
    show_range([text rangeOfString:@"ONE"
                           options:NSCaseInsensitiveSearch
                             range:NSMakeRange(1, 14)]); // expect: 8+3
    show_range([text rangeOfString:@"three"]);           // expect: not found
    show_range([@"cafe\u0301!" rangeOfString:@"é" options:NSLiteralSearch]);
    // expect: not found
    show_range([@"ab12" rangeOfCharacterFromSet:[NSCharacterSet decimalDigitCharacterSet]]);
    // expect: 2+1
    SHOW([@"a,b,,c," componentsSeparatedByString:@","]);     // expect: [a|b||c|]
    SHOW([@"你，我，他" componentsSeparatedByString:@"，"]); // expect: [你|我|他]
    NSCharacterSet *marks = [NSCharacterSet characterSetWithCharactersInString:@";、"];
    SHOW([@"a;b、c" componentsSeparatedByCharactersInSet:marks]); // expect: [a|b|c]
    NSCharacterSet *space = [NSCharacterSet whitespaceAndNewlineCharacterSet];
    SHOW([@" \t\u3000x y\n" stringByTrimmingCharactersInSet:space]); // expect: x y
    SHOW([@"x y" stringByTrimmingCharactersInSet:space.invertedSet].length ? @"space" : @"empty");
    // expect: space
    SHOW([text stringByReplacingOccurrencesOfString:@"two" withString:@"二"]);
    // expect: one 二 One 二
    SHOW([text stringByReplacingCharactersInRange:NSMakeRange(0, 7) withString:@"😀"]);
    // expect: 😀 One two
    SHOW([@"ab" stringByPaddingToLength:7 withString:@"xyz" startingAtIndex:1]);
    // expect: abyzxyz
    SHOW([@[ @"a", @1, @"中" ] componentsJoinedByString:@"-"]); // expect: a-1-中
}

static void converting(void) {
    SHOW(@"École 中 ω".uppercaseString);            // expect: ÉCOLE 中 Ω
    SHOW(@"ÉCOLE Привет".lowercaseString);          // expect: école привет
    SHOW(@"hello wORLD élan".capitalizedString);    // expect: Hello World Élan
    SHOW_NUMBER(@"  -42abc".intValue);              // expect: -42
    SHOW_NUMBER(@"9007199254740993".longLongValue); // expect: 9007199254740993
    SHOW_NUMBER(@"abc".integerValue);               // expect: 0
    SHOW_NUMBER(@" 1.5e3x".doubleValue);            // expect: 1500
    SHOW_NUMBER(@"Yes".boolValue + @"true".boolValue + @"007".boolValue + @"0".boolValue);
    // expect: 3
    SHOW([NSString stringWithUTF8String:"\xe4\xb8"]); // expect: nil
    SHOW([NSString stringWithUTF8String:"a\xffz"]);   // expect: nil
    SHOW([NSString stringWithCString:"caf\xe9" encoding:NSISOLatin1StringEncoding]);
    // expect: café
    NSData *data = [@"é😀" dataUsingEncoding:NSUTF8StringEncoding];
    SHOW_NUMBER(data.length);                                                 // expect: 6
    SHOW([[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding]); // expect: é😀
    SHOW([@"é" dataUsingEncoding:NSASCIIStringEncoding]);                     // expect: nil
    char small[4];
    SHOW_NUMBER([@"abcd" getCString:small maxLength:4 encoding:NSUTF8StringEncoding]);
    // expect: 0
    SHOW_NUMBER([@"abc" getCString:small maxLength:4 encoding:NSUTF8StringEncoding]);
    // expect: 1
}

static void editing(void) {
    NSMutableString *text = [NSMutableString stringWithString:@"ab"];
    NSString *before = [text copy];
    [text appendString:text];
    [text appendFormat:@"<%@>", [text copy]];
    SHOW(text); // expect: abab<abab>
    [text insertString:@"中" atIndex:1];
    [text deleteCharactersInRange:NSMakeRange(3, 3)];
    SHOW(text); // expect: a中babab>
    NSRange all = NSMakeRange(0, text.length);
    SHOW_NUMBER([text replaceOccurrencesOfString:@"b" withString:@"😀" options:0 range:all]);
    // expect: 3
    SHOW_RAISED([text insertString:@"x" atIndex:99]); // expect: NSRangeException
    SHOW(text);                                       // expect: a中😀a😀a😀>
    [text setString:@"new"];
    SHOW(@[ text, before ]); // expect: [new|ab]
}

static void formatting(void) {
    SHOW_FORMAT(@"%d %i %u %ld %llu", -1, 2, 3u, LONG_MIN, ULLONG_MAX);
    // expect: -1 2 3 -9223372036854775808 18446744073709551615
    SHOW_FORMAT(@"%5d|%-5d|%05d|%+d|% d|%.3d|", 42, 42, -42, 42, 42, 7);
    // expect:    42|42   |-0042|+42| 42|007|
    SHOW_FORMAT(@"%x %X %#x %o %#o %hd %zu", 255, 255, 255, 8, 8, (short)-2, sizeof(int));
    // expect: ff FF 0xff 10 010 -2 4
    SHOW_FORMAT(@"%f %.2f %8.3f %e %g %G", 1.5, 2.675, -3.14159, 12345.678, 1e-5, 1e20);
    // expect: 1.500000 2.67   -3.142 1.234568e+04 1e-05 1E+20
    SHOW_FORMAT(@"%a", 1.0); // expect: 0x1p+0
    SHOW_FORMAT(@"%c%C%% %s|%.2s|%4s|", 'a', (unichar)0x4e2d, "text", "text", "ab");
    // expect: a中% text|te|  ab|
    SHOW_FORMAT(@"%@ %@ %@ %@", @"中", @1.5, nil, [NSObject class]);
    // expect: 中 1.5 (null) NSObject
    SHOW_FORMAT(@"%2$@ %1$d %3$.1f %2$@", 1, @"two", 3.0); // expect: two 1 3.0 two
    SHOW_FORMAT(@"%*d|%-*d|%.*f", 4, 1, 4, 2, 1, 0.25);    // expect:    1|2   |0.2
    SHOW_FORMAT(@"你好%@，%d岁😀", @"世界", 3);            // expect: 你好世界，3岁😀
}

int main(void) {
    @autoreleasepool {
        units();
        comparing();
        searching();
        converting();
        editing();
        formatting();
    }
}
