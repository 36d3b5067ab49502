// What the hand-written and the random programs can use.
class Toolkit extends Harness;

const Seven = 7;
const MinusThree = -3;
const Large = 300;
const Half = 0.5;
const Four = 4.0;
const Up = vect(0,0,1);

enum EKind { K_Water, K_Deck, K_Ramp };
enum ESide { S_Front, S_Back };

struct Labelled { var float Size; var string Title; };

var int Count, Few[63], Many[64];
var const int Fixed;
var string Titles[40];
var plane Planes15[15], Planes16[16];

static function int AsInt(int Given) { return Given; }
static function byte AsByte(byte Given) { return Given; }
static function float AsFloat(float Given) { return Given; }
static function float Coerced(coerce float Given) { return Given; }
static function EKind AsKind(EKind Given) { return Given; }
static function int Sum(int First, optional int Second) { return First + Second; }

// Changes its argument, and returns something else.
static function int Bump(out int Given)
{
	Given += 3;
	return Given * 2;
}

defaultproperties
{
}
