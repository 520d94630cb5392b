# For each theme, words that a setter would be glad to see; a plural counts as its singular. Any other
# word counts as poor. Model-labelled: a language model chose them, and no person has checked them.
christmas: >-
  advent angel bell candle candy card carol celebrate cheer chimney chocolate christmas cookie
  december decorate dinner elf eve family feast festive festivity fireplace gift happy holiday holly
  jingle joy joyous light manger merry mistletoe nativity noel ornament pageant partridge party
  present pudding reindeer santa scrooge season sleigh snow snowball snowman snowy star stocking
  sweater tinsel toy tradition tree turkey winter wrap wreath yule
music: >-
  accordion acoustic album anthem bach ballad ballet band banjo baritone bass beatles beethoven
  blues cello choir choral chord chorus classical compose composer concert concerto dance disco drum
  drummer duet ensemble fiddle flute gong guitar guitarist harmony harp hymn jazz karaoke listen
  lyric medley melody mozart music musical musician note opera orchestra organ overture pianist
  piano play playlist polka pop radio rap recital reggae rhythm rock sax saxophone serenade sing
  singer soloist sonata song soprano sound stereo symphony tempo tenor tone trumpet tune violin
  vocal voice waltz
the sea: >-
  anchor atlantic bay beach boat coast coastal coral crab cruise dive diver dolphin ferry fish fleet
  gulf gull harbor harbour herring island lagoon lifeboat lobster marine mariner mermaid nautical
  navy ocean octopus oyster pacific plankton port reef sail sailboat sailor salt saltwater sand
  scuba sea seabed seagull seal seaman seashells seashore seaside seaweed shark shell shellfish ship
  shore shoreline squid starfish surf swim swordfish tide tuna vessel voyage water wave whale yacht
cooking: >-
  apron bacon bake barbecue bean beef boil bread breakfast broccoli broil burger butter cake
  casserole chef chicken chili cook cookbook cooker cookie cuisine curry dessert dinner dish eat egg
  flour food fry garlic grill hamburger heat kettle kitchen lasagna lunch meal meat noodle oil onion
  oven pan pancake pasta pastry pie pizza pork pot potato pudding recipe rice roast salad salsa
  sandwich sauce saucepan sausage serve simmer skillet soup spaghetti spice spinach steak steam stew
  stove supper toast tomato utensil vegetable
football: >-
  athlete ball club coach cup defence defense fan field football fumble game goal goalie helmet
  jersey kick kicker kickoff league lineman match pass penalty pitch play player playoff punt punter
  referee rival score scrimmage soccer sport squad stadium striker tackle team touchdown trophy
  winger
halloween: >-
  bat bonfire broom candy cloak coffin costume creepy disguise eerie fright frighten ghost ghostly
  ghoul goblin grave graveyard halloween haunt lantern mask monster mummy night october party
  phantom prank pumpkin scare scarecrow scary scream skeleton skull spider spirit spook spooky tomb
  tombstone treat trick vampire werewolf witch zombie
wedding: >-
  aisle altar banquet bliss bouquet bridal bride cake celebrate ceremony chapel church confetti
  couple dress feast fiance fiancee flower gift gown groom guest honeymoon husband kiss love
  marriage marry party proposal propose reception ring romance romantic spouse tiara toast veil vow
  wed wedding wife
birthday: >-
  age balloon birthday cake candle card celebrate confetti cupcake festive friend fun gift greet
  greeting guest happy invite party present sing surprise toy treat wish year
love: >-
  admire adoration adore affection beautiful beauty beloved care cherish companion couple cuddle
  cupid darling dear dearest devote devotion embrace faithful flower fond fondness friend happiness
  happy heart heartfelt hug husband joy kindness kiss love lovely lover loyal loyalty marriage marry
  partner passion poem precious romance romantic rose snuggle sweet sweetie tender valentine warm
  warmth wife
animals: >-
  animal ant ape beagle bear beast bee bird bison calf camel cat cattle cheetah chicken chimp cougar
  cow creature dachshund deer dog dolphin elephant ferret fish fox frog fur giraffe goat goose
  gorilla hamster herd horse hound hyena insect kitten koala lion lizard mammal monkey moose mouse
  otter panda pet pig pigeon pony poodle pup puppy rabbit raccoon rat reptile rodent sheep snake
  spaniel squirrel terrier tiger wildlife wolf zebra zoo
space: >-
  alien apollo asteroid astronaut astronomy capsule comet cosmic cosmonaut cosmos earth galactic
  galaxy gravity hubble jupiter launch lunar mars meteor mission moon nebula neptune orbit orbital
  planet planetary pluto rocket satellite saturn shuttle sky solar space spaceship spacewalk star
  sun telescope universe venus voyager wormhole
school: >-
  academy book cafeteria campus class classmate classroom college course desk diploma educate exam
  grade graduate gym homework kid learn learner lecture lesson library locker lunch math pencil
  principal prom pupil quiz recess school science semester student study teach teacher teaching test
  textbook tutor yearbook
weather: >-
  autumn blizzard breeze chilly climate cloud cloudy cold cool damp downpour drizzle drought dry fog
  foggy forecast freeze frost gale hail heat humid humidity hurricane icy lightning mist monsoon
  overcast rain raincoat raindrops rainfall rainstorm rainy season shower sky sleet snow snowfall
  snowstorm snowy spring storm stormy summer sun sunlight sunny sunshine thunder tornado warm
  weather wet wind windy winter wintry
dinosaurs: >-
  ancient asteroid beast bone carnivore claw creature dinosaur egg era extinct footprint fossil
  giant jaw jurassic lizard meteor monster predator raptor reptile rex skeleton skull tooth
easter: >-
  april basket bonnet bunny candy celebrate chick chocolate church easter egg feast festive holiday
  hunt hymn lamb lily parade rabbit spring sunday
chess: >-
  bishop board castle champion check checkmate chess gambit game king knight master match move
  opponent pawn piece play player queen rook stalemate strategy tactic
fruit: >-
  apple apricot avocado banana berry blueberry cherry citrus coconut cranberry fig fresh fruit
  fruity grape harvest juice juicy kiwi lemon lime mango melon olive orange orchard papaya peach
  pear peel pineapple plum prune raisin raspberry ripe ripen seed sweet tangerine tomato
camping: >-
  backpack barbecue blanket bonfire boot cabin camp camper campfire campsite canoe ember fire
  firewood fish forest hike hiker lake lantern lodge log mountain outdoor outdoors picnic river
  scout shelter stove summer tarp tent trail trip wood woodland
summer holiday: >-
  august beach camp cruise holiday hotel july june leisure midsummer outdoor picnic pool relax
  resort sand seaside summer sun sunlight sunny sunset sunshine swim tourist travel trip vacation
trains: >-
  caboose cargo carriage coal commuter conductor depot diesel engine engineer express fare freight
  journey metro monorail passenger platform rail railroad railway ride route speed station steam
  subway ticket timetable track train tram travel trolley tunnel viaduct wagon wheel whistle
mathematics: >-
  add addition algebra angle calculate calculus circle count cube decimal digit divide equal
  equation factor figure formula fractal fraction function geometry graph integer linear math matrix
  measure minus multiply number numeral parallel pattern plus prime proof ratio rectangle ruler
  slope solve square subtract sum symmetry theorem triangle value variable
castles: >-
  armor baron castle citadel courtyard dragon dungeon fort fortress gate keep king kingdom knight
  manor medieval moat monarch noble palace prince princess queen royal ruin siege stone throne tower
  turret wall
paris: >-
  cafe chateau city eiffel france french louvre metro museum paris seine
baby: >-
  adorable babe baby bib birth blanket bottle boy child cradle crawl crib cry cuddly cute daddy
  diaper doll girl infant little lullaby mama milk mommy mother nap newborn nursery rattle stroller
  tiny toddler toy twin
money: >-
  afford allowance bank banker bill borrow budget buy cash cent coin cost currency debt dollar earn
  earnings fee finance fortune fund income invest lend loan money owe pay paycheck payment penny
  price profit purchase refund rich salary save saving sell shop spend tax trade wage wallet wealth
  wealthy
trees: >-
  acorn apple aspen bark beech birch blossom branch canopy cedar cherry chestnut cypress dogwood elm
  evergreen fir foliage forest grove hickory holly juniper larch leaf log magnolia mahogany mangrove
  maple oak orchard palm pine poplar root sap sapling spruce stump timber tree trunk twig walnut
  willow wood woodland
thanksgiving: >-
  autumn banquet casserole celebrate corn cranberry dessert dinner eat family feast festive food
  gathering grateful gravy harvest holiday meal november parade pie pilgrim pumpkin roast stuffing
  supper thank tradition turkey
painting: >-
  acrylic art artist artistic artwork blue brush canvas color colour crayon draw drawing easel frame
  gallery green ink landscape mural oil paint painter painting palette pastel pencil picasso picture
  pigment portrait purple shade sketch stencil studio yellow
the human body: >-
  abdomen anatomy ankle arm artery belly biceps blood body bone brain cell chest elbow face foot
  forearm hair hand head heart hip joint kidney knee leg limb liver lung muscle neck nerve organ
  pelvis rib shoulder skeleton skin skull spine spleen stomach tendon thigh tissue torso tummy vein
  waist wrist
tennis: >-
  ace athlete backhand ball champion court double forehand game lawn match net opponent play player
  racket racquet rally rival serve slam sport swing tennis umpire volley
