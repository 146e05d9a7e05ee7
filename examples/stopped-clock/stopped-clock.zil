"The Stopped Clock: a small game in ZIL, with a parser of its own."

<VERSION ZIP>
<CONSTANT RELEASEID 1>

<DIRECTIONS NORTH EAST WEST SOUTH UP DOWN IN OUT>

<INSERT-FILE "PARSER">
<INSERT-FILE "VERBS">

<CONSTANT BEST-SCORE 30>

<ROUTINE GO ()
  <TELL "The town clock stopped at ten to four, and since then nobody has known when to go home.
You are the only one who has not found an excuse." CR CR
        "THE STOPPED CLOCK|
Release " N <LOWCORE RELEASEID> CR CR>
  <PLAY ,SQUARE>>

<OBJECT PLAYER
  (DESC "yourself")
  (SYNONYM ME MYSELF)
  (FLAGS SCENERYBIT PERSONBIT)
  (TEXT "You look like someone who can be talked into things.")>

; The square

<ROOM SQUARE
  (DESC "Market Square")
  (LDESC "The stalls stand open under the stars, their keepers waiting for five o'clock. The clock
tower is to the north.")
  (NORTH TO TOWER-FOOT IF TOWER-DOOR IS OPEN)
  (IN TO TOWER-FOOT IF TOWER-DOOR IS OPEN)
  (SOUTH "The whole town would watch you go.")
  (GLOBAL TOWER-DOOR)
  (FLAGS LITBIT)>

<OBJECT TOWER-DOOR
  (DESC "tower door")
  (SYNONYM DOOR)
  (ADJECTIVE TOWER OAK)
  (FLAGS OPENABLEBIT SCENERYBIT)
  (TEXT "Oak, and never locked.")>

<OBJECT BUN
  (IN SQUARE)
  (DESC "currant bun")
  (SYNONYM BUN FOOD)
  (ADJECTIVE CURRANT STALE)
  (FLAGS TAKEBIT)
  (TEXT "It was fresh at ten to four.")>

; The foot of the tower

<ROOM TOWER-FOOT
  (DESC "Foot of the Tower")
  (LDESC "Two stone weights hang motionless beside a stair that winds up into the dark.")
  (SOUTH TO SQUARE IF TOWER-DOOR IS OPEN)
  (OUT TO SQUARE IF TOWER-DOOR IS OPEN)
  (UP PER CLIMB-STAIR)
  (GLOBAL TOWER-DOOR)
  (FLAGS LITBIT)>

<ROUTINE CLIMB-STAIR ()
  <COND (<AND <IN? ,LANTERN ,PLAYER> <FSET? ,LANTERN ,LITBIT>> ,CLOCK-ROOM)
        (ELSE <TELL "Some of those steps are missing. You would want a light to tell which." CR>
              <>)>>

<OBJECT CHEST
  (IN TOWER-FOOT)
  (DESC "tool chest")
  (SYNONYM CHEST BOX)
  (ADJECTIVE TOOL)
  (FLAGS OPENABLEBIT CONTAINERBIT)>

<OBJECT LANTERN
  (IN CHEST)
  (DESC "tin lantern")
  (SYNONYM LANTERN LAMP)
  (ADJECTIVE TIN)
  (FLAGS TAKEBIT LAMPBIT)
  (POINTS 5)
  (ACTION LANTERN-F)>

<ROUTINE LANTERN-F ()
  <COND (<AND <VERB? DROP> <NOT <FSET? ,HERE ,LITBIT>>>
         <TELL "You would never find it again." CR>)>>

<OBJECT IRON-PIN
  (IN CHEST)
  (DESC "bent iron pin")
  (SYNONYM PIN)
  (ADJECTIVE BENT IRON)
  (FLAGS TAKEBIT)
  (TEXT "It has been through the works once already.")>

; The clock room

<GLOBAL HATCH-FREE <>>

<ROOM CLOCK-ROOM
  (DESC "Clock Room")
  (LDESC "The movement fills the room like a brass hedge. A rope hangs from a hatch overhead.")
  (DOWN TO TOWER-FOOT)
  (UP TO BELFRY IF HATCH-FREE ELSE "The hatch is shut, and far out of reach.")>

<OBJECT ROPE
  (IN CLOCK-ROOM)
  (DESC "rope")
  (SYNONYM ROPE HATCH)
  (FLAGS SCENERYBIT)
  (ACTION ROPE-F)>

<ROUTINE ROPE-F ()
  <COND (<AND <VERB? PULL> <NOT ,HATCH-FREE>>
         <SETG HATCH-FREE T>
         <TELL "The hatch drops open, and a ladder slides down out of it." CR>)>>

<OBJECT MOVEMENT
  (IN CLOCK-ROOM)
  (DESC "movement")
  (SYNONYM MOVEMENT CLOCK HOLE WORKS)
  (FLAGS SCENERYBIT)
  (TEXT "One wheel has slid along its axle. There is a hole where a pin should hold it.")
  (ACTION MOVEMENT-F)>

<ROUTINE MOVEMENT-F ()
  <COND (<NOT <AND <VERB? PUT> <==? ,PRSI ,MOVEMENT>>> <>)
        (<==? ,PRSO ,BRASS-PIN>
         <SETG SCORE <+ ,SCORE 15>>
         <TELL "The pin slides home. The wheel shivers, the pendulum swings, and the clock makes
up for lost time by striking ">
         <DO (HOUR 4 8) <TELL N .HOUR ", ">>
         <TELL "and 9. Below you, the whole town goes home." CR CR>
         <V-SCORE>
         <QUIT>)
        (ELSE <TELL "The " D ,PRSO " does not fit." CR>)>>

; The belfry

<ROOM BELFRY
  (DESC "Belfry")
  (LDESC "Wind hums across the lip of the great bell.")
  (DOWN TO CLOCK-ROOM)
  (FLAGS LITBIT)>

<OBJECT JACKDAW
  (IN BELFRY)
  (DESC "jackdaw")
  (SYNONYM JACKDAW BIRD)
  (FLAGS PERSONBIT)
  (TEXT "It has a brass pin in its beak, and a hungry look in its eye.")
  (ACTION JACKDAW-F)>

; The first word of the table counts the refusals.
<CONSTANT REFUSALS
  <LTABLE (PURE)
    "The jackdaw hops along the beam, just out of reach."
    "The jackdaw looks at you with one eye, and then with the other."
    "The jackdaw would laugh, but its beak is full.">>

<ROUTINE JACKDAW-F ()
  <COND (<AND <VERB? GIVE> <==? ,PRSO ,BUN>>
         <REMOVE ,BUN>
         <REMOVE ,JACKDAW>
         <MOVE ,BRASS-PIN ,HERE>
         <TELL "The jackdaw finds that it has one beak too few. It drops the pin, and labours off
into the night with the bun." CR>)
        (<VERB? TAKE GIVE PULL>
         <TELL <GET ,REFUSALS <RANDOM <GET ,REFUSALS 0>>> CR>)>>

<OBJECT BRASS-PIN
  (DESC "brass pin")
  (SYNONYM PIN)
  (ADJECTIVE BRASS)
  (FLAGS TAKEBIT)
  (POINTS 10)>
