# The Knight's Tour by depth-first search, for the TS2068. GO TO 900 or RUN starts it.
# After a change: zxknight tokenize tapes/knights-tour-2068.bas -o tapes/knights-tour-2068.tap
#
# The board is the string b$, ten characters to a row. A free square is "." and all else is out
# of bounds, so one comparison finds both the edge and the squares already visited.
#
#   here   the knight's place in b$: 10*row + column + 11
#   y, x   its place on the screen: 2*row, 3*column
#   num    its move number, from 1 to last
#   j()    the eight jumps, as distances in b$
#   d      the jump last tried from here;  t() is the same for each earlier move
#
# PAPER 8 prints on whatever colour a square already has.

#machine ts2068
#name "tour"
#autostart 9000

  10 GO TO 900

# Try the jumps that are left.
 100 FOR d=d+1 TO 8: IF b$(here+j(d))="." THEN GO TO 200
 110 NEXT d

# A dead end: undo the jump that led here.
 130 PRINT AT y,x; PAPER 8;"  ": LET b$(here)="."
 140 LET num=num-1: IF num=0 THEN GO TO 400
 150 LET d=t(num): LET here=here-j(d): GO TO 260

# Jump.
 200 PRINT AT y,x; PAPER 8;num
 210 LET t(num)=d: LET here=here+j(d): LET num=num+1
 240 LET b$(here)="*": LET d=0

# Show the knight, with a note that rises two octaves as the board fills.
 260 LET y=2*INT (here/10)-2: LET x=3*here-15*y-33
 270 PRINT AT y,x; PAPER 8; INK 2; INVERSE 1;num
 280 BEEP .08,INT (24*num/last)
 290 IF num<last THEN GO TO 100

# The board is full.
 300 LET found=found+1
 310 PRINT AT 19,0;"Tour ";found;" found",,
 320 LET p$="A=ANOTHER  R=RESTART  C=COPY": GO TO 500

# Every route has been tried.
 400 PRINT AT 19,0;"There are no more tours",
 410 LET p$="R=RESTART"

# Wait for a key, in either case. ENTER (13) or A may still be down from before.
 500 PRINT AT 21,0; INK 1;p$
 520 LET k$=INKEY$: IF k$="" THEN GO TO 520
 530 IF k$>="a" THEN LET k$=CHR$ (CODE k$-32)
 535 IF k$=CHR$ 13 OR k$="A" AND num=0 THEN GO TO 520
 540 IF k$="C" THEN GO SUB 800: GO TO 520
 550 PRINT AT 21,0;TAB 31;
 560 IF k$="R" THEN GO TO 900
 570 IF k$<>"A" THEN STOP
 580 PRINT AT 19,0;"Searching for tour ";found+1: GO TO 130

# Subroutine: ask p$ for a digit from 1 to most, into v. As a string, nothing typed is an error.
 700 PRINT AT 21,0; INK 1;p$;" (1 to ";most;")?";
 710 INPUT LINE k$: LET v=CODE k$-CODE "0"
 720 IF LEN k$<>1 OR v<1 OR v>most THEN GO TO 710
 730 RETURN

# Subroutine: print the screen through the resident printer driver, or with COPY if that RAM is
# bare, where the calls would crash the machine.
 800 IF PEEK 64716=0 THEN COPY : RETURN
 810 RANDOMIZE USR 64719: RANDOMIZE USR 64716: RETURN

# Subroutine: a clear screen with the title.
 850 BORDER 1: PAPER 7: INK 0: CLS
 860 PRINT AT 1,8; PAPER 1; INK 7;" KNIGHT'S TOUR "''
 870 RETURN

# The start.
 900 GO SUB 850
 910 PRINT "Try size 5, row 5, column 1:"'"it takes about 20 seconds."''
 920 PRINT "5,1,1 takes about 3 minutes, and"'"most starts take hours or days."
 930 LET p$="Size of board": LET most=8: GO SUB 700
 940 LET size=v: LET last=size*size

# Draw the board, and mark its squares free. A square's colour c swaps between yellow and cyan.
1000 CLS : DIM b$(120)
1010 LET g$="  +--+--+--+--+--+--+--+--+"( TO 3*size+3)
1020 PRINT INK 1;"   1  2  3  4  5  6  7  8"( TO 3*size+1)'g$
1030 FOR y=1 TO size: LET c=5+y-2*INT (y/2)
1040 PRINT INK 1;y;" :";
1050 FOR x=1 TO size: PRINT PAPER c;"  "; PAPER 7; INK 1;":";: LET c=11-c: NEXT x
1060 PRINT INK 1'g$
1070 LET b$(10*y+12 TO 10*y+11+size)="........"
1080 NEXT y

# Ask where the knight starts.
1100 LET most=size
1110 LET p$="Starting row": GO SUB 700: LET row=v
1120 LET p$="Starting column": GO SUB 700: LET here=10*row+v+11
1130 PRINT AT 21,0;TAB 31;

# Rule out the hopeless cases. Every jump changes colour, so with an odd number of squares a tour
# must start on the colour that has one more.
1200 LET p$="": LET num=0
1210 IF size>1 AND size<5 THEN LET p$="the board is too small"
1220 IF (size=5 OR size=7) AND (row+v)/2>INT ((row+v)/2) THEN \
     LET p$="on this board a tour   must start on a yellow square"
1230 IF p$<>"" THEN PRINT AT 18,0; INK 2;"NO TOUR: ";p$: GO TO 410

# The jumps go clockwise from "one up, two left".
1300 DIM j(8): RESTORE 1310: FOR d=1 TO 8: READ j(d): NEXT d
1310 DATA -12,-21,-19,-8,12,21,19,8
1320 DIM t(last): LET num=1: LET found=0
1330 PRINT AT 19,0;"Searching";": this may take long" AND (size<>5 OR here<>62)
1340 GO TO 240

# On loading: say what to type, and leave the user at the editor.
9000 GO SUB 850
9010 PRINT AT 8,1;"Type GO TO 900 and press ENTER"
9020 PRINT AT 10,1;"Then try size 5, row 5 and"'" column 1"
