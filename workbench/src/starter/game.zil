"@TITLE@. parser.zil reads the player's commands, and verbs.zil has the verbs. Both are yours to change."

<VERSION ZIP>
<CONSTANT RELEASEID 1>

; A name that is spelled wrongly stops the build.
<WARN-AS-ERROR? T>

<DIRECTIONS NORTH EAST WEST SOUTH UP DOWN IN OUT>

<INSERT-FILE "PARSER">
<INSERT-FILE "VERBS">

<CONSTANT BEST-SCORE 10>

<ROUTINE GO ()
  <TELL "Rain is on its way, and you have locked yourself out." CR CR
        "@TITLE@|
Release " N <LOWCORE RELEASEID> CR CR>
  <PLAY ,GARDEN>>

<OBJECT PLAYER
  (DESC "yourself")
  (SYNONYM ME MYSELF)
  (FLAGS SCENERYBIT PERSONBIT)
  (TEXT "Still dry.")>

; The garden

<ROOM GARDEN
  (DESC "Garden")
  (LDESC "Beans climb the wall beside the kitchen door, to the north. The shed is east.")
  (NORTH TO KITCHEN IF DOOR IS OPEN)
  (EAST TO SHED)
  (GLOBAL DOOR)>

<GLOBAL DOOR-LOCKED T>

<OBJECT DOOR
  (DESC "kitchen door")
  (SYNONYM DOOR)
  (ADJECTIVE KITCHEN)
  (FLAGS OPENABLEBIT SCENERYBIT)
  (ACTION DOOR-F)>

; An object's routine sees each command that names it. It gives true if it has dealt with one.
<ROUTINE DOOR-F ()
  <COND (<AND <VERB? CLOSE> <==? ,HERE ,KITCHEN>> <WIN>)
        (<NOT ,DOOR-LOCKED> <>)
        (<VERB? OPEN> <TELL "It is locked." CR>)
        (<AND <VERB? UNLOCK> <==? ,PRSI ,KEY>>
         <SETG DOOR-LOCKED <>>
         <TELL "The key turns." CR>)>>

; A new verb is a line of syntax, and a routine for when no object has dealt with it.
<SYNTAX UNLOCK OBJECT WITH OBJECT (FIND TAKEBIT) (HAVE) = V-UNLOCK>

<ROUTINE V-UNLOCK () <TELL "That unlocks nothing." CR>>

; The shed

<ROOM SHED
  (DESC "Shed")
  (LDESC "It smells of twine in here. The garden is west.")
  (WEST TO GARDEN)>

<OBJECT TIN
  (IN SHED)
  (DESC "seed tin")
  (SYNONYM TIN)
  (ADJECTIVE SEED)
  (FLAGS TAKEBIT OPENABLEBIT CONTAINERBIT)>

<OBJECT KEY
  (IN TIN)
  (DESC "spare key")
  (SYNONYM KEY)
  (ADJECTIVE SPARE)
  (FLAGS TAKEBIT)
  (POINTS 5)>

; The kitchen

<ROOM KITCHEN
  (DESC "Kitchen")
  (LDESC "The first drops blow in through the open door.")
  (SOUTH TO GARDEN IF DOOR IS OPEN)
  (GLOBAL DOOR)>

<ROUTINE WIN ()
  <SETG SCORE <+ ,SCORE 5>>
  <TELL "Let it rain." CR CR "*** You are home and dry ***" CR CR>
  <V-QUIT>>
