// flags: --allow-unregistered-dialect --split-input-file
// status: 1
%x = "t.a"() : () -> i1
%x = "t.a"() : () -> i1
// -----
"t.a"() ({ %x = "t.b"() : () -> i1 }) : () -> ()
"t.c"(%x) : (i1) -> ()
// -----
%x = "t.a"() : () -> i1
"t.b"(%x) : (i8) -> ()
// -----
"t.b"(%x) : (i8) -> ()
%x = "t.a"() : () -> i1
// -----
"t.b"(%x) : (i8) -> ()
"t.b"(%x) : (i1) -> ()
// -----
%x:2 = "t.a"() : () -> (i1, i1)
"t.b"(%x#2) : (i1) -> ()
// -----
"t.b"(%x#1) : (i1) -> ()
%x = "t.a"() : () -> i1
// -----
%x, %y = "t.a"() : () -> i1
// -----
%x:0 = "t.a"() : () -> ()
// -----
"t.a"() ({ "t.b"()[^gone] : () -> () }) : () -> ()
// -----
"t.a"() ({ ^b: ^b: }) : () -> ()
// -----
#a = 1
#a = 2
// -----
!a.b = i1
// -----
"t.a"() {a = #later} : () -> ()
// -----
"t.a"() : () -> () loc(#never)
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:1: error: %x is defined twice
%x = "t.a"() : () -> i1
^
<stdin>:3:6: note: it was first defined here
%x = "t.a"() : () -> i1
     ^
<stdin>:7:7: error: %x is not defined where this use can see it
"t.c"(%x) : (i1) -> ()
      ^
<stdin>:10:7: error: %x is used as i8 here, but was defined as i1
"t.b"(%x) : (i8) -> ()
      ^
<stdin>:9:6: note: it was defined here
%x = "t.a"() : () -> i1
     ^
<stdin>:13:1: error: %x is defined as i1 here, but was used as i8
%x = "t.a"() : () -> i1
^
<stdin>:12:7: note: it was used here
"t.b"(%x) : (i8) -> ()
      ^
<stdin>:16:7: error: %x is used as i1 here, but was used as i8
"t.b"(%x) : (i1) -> ()
      ^
<stdin>:15:7: note: it was used here
"t.b"(%x) : (i8) -> ()
      ^
<stdin>:15:7: error: %x is not defined where this use can see it
"t.b"(%x) : (i8) -> ()
      ^
<stdin>:19:7: error: %x has no result #2, since it names only 2
"t.b"(%x#2) : (i1) -> ()
      ^
<stdin>:21:7: error: %x has no result #1, since it names only 1
"t.b"(%x#1) : (i1) -> ()
      ^
<stdin>:24:1: error: 't.a' has 1 result here, but there are names for 2
%x, %y = "t.a"() : () -> i1
^
<stdin>:26:1: error: a name must stand for at least one result
%x:0 = "t.a"() : () -> ()
^
<stdin>:28:20: error: this region has no block of this name
"t.a"() ({ "t.b"()[^gone] : () -> () }) : () -> ()
                   ^
<stdin>:30:16: error: ^b is defined twice
"t.a"() ({ ^b: ^b: }) : () -> ()
               ^
<stdin>:33:1: error: the alias #a is defined twice
#a = 2
^
<stdin>:35:1: error: an alias needs a name with no dot in it, since those with one belong to dialects
!a.b = i1
^
<stdin>:37:14: error: the alias #later is not defined before this use
"t.a"() {a = #later} : () -> ()
             ^
<stdin>:39:24: error: the alias #never is never defined
"t.a"() : () -> () loc(#never)
                       ^
