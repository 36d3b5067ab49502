//! Seeded inputs, shaped like real exports.

use fastrand::Rng;
use glam::{DQuat, DVec3};
use uplane::import::{Format, Writer};

const CUBE: [[[i8; 3]; 4]; 6] = [
    [[-1, -1, -1], [-1, -1, 1], [-1, 1, 1], [-1, 1, -1]],
    [[1, 1, -1], [1, 1, 1], [1, -1, 1], [1, -1, -1]],
    [[-1, 1, -1], [-1, 1, 1], [1, 1, 1], [1, 1, -1]],
    [[1, -1, -1], [1, -1, 1], [-1, -1, 1], [-1, -1, -1]],
    [[-1, 1, 1], [-1, -1, 1], [1, -1, 1], [1, 1, 1]],
    [[-1, -1, -1], [-1, 1, -1], [1, 1, -1], [1, -1, -1]],
];

/// `opening`, then numbered parts up to `size` bytes, then `closing`.
fn filled(
    size: usize,
    opening: &str,
    closing: &str,
    mut part: impl FnMut(usize, &mut Rng) -> String,
) -> String {
    let mut rng = Rng::with_seed(1);
    let mut text = opening.to_owned();
    for number in 0.. {
        if text.len() >= size {
            break;
        }
        text += &part(number, &mut rng);
    }
    (text + closing).replace('\n', "\r\n")
}

fn polygons(rng: &mut Rng) -> String {
    let half = DVec3::from([(); 3].map(|()| f64::from(rng.u8(1..32)) * 8.0));
    let turn = DQuat::from_rotation_z(if rng.u8(..3) == 0 { rng.f64() } else { 0.0 });
    let line = |key: &str, v: DVec3| {
        format!("             {key:8} {:+013.6},{:+013.6},{:+013.6}\n", v.x, v.y, v.z)
    };
    let polygon = |(link, face): (usize, [[i8; 3]; 4])| {
        let corners = face.map(|signs| turn * (DVec3::from(signs.map(f64::from)) * half));
        let (u, v) = ((corners[1] - corners[0]).normalize(), (corners[2] - corners[1]).normalize());
        let axes =
            [("Origin", corners[0]), ("Normal", u.cross(v)), ("TextureU", u), ("TextureV", v)];
        let lines: String = axes
            .into_iter()
            .chain(corners.map(|corner| ("Vertex", corner)))
            .map(|(key, v)| line(key, v))
            .collect();
        format!(
            "          Begin Polygon Item=OUTSIDE Texture=Wall{link} Link={link}\n{lines}          End Polygon\n"
        )
    };
    CUBE.into_iter().enumerate().map(polygon).collect()
}

fn common_properties(class: &str, rng: &mut Rng) -> String {
    let [x, y, z] = [(); 3].map(|()| f64::from(rng.i16(-1000..1000)) * 16.0);
    format!(
        "    Level=LevelInfo'MyLevel.LevelInfo0'\n    Tag={class}\n    \
         Region=(Zone=LevelInfo'MyLevel.LevelInfo0',iLeaf={},ZoneNumber=1)\n    \
         Location=(X={x:.6},Y={y:.6},Z={z:.6})\n    OldLocation=(X={y:.6},Y={x:.6},Z={z:.6})\n",
        rng.u16(..2000)
    )
}

/// Brushes, a quarter of them rotated, each followed by two lights.
pub fn level(size: usize) -> String {
    filled(size, "Begin Map\n", "End Map\n", |number, rng| {
        let operation = if rng.bool() { "Add" } else { "Subtract" };
        let rotation = if rng.u8(..4) == 0 {
            format!("    Rotation=(Yaw={})\n", rng.u16(..))
        } else {
            String::new()
        };
        let brush = format!(
            "Begin Actor Class=Brush Name=Brush{number}\n    CsgOper=CSG_{operation}\n    \
             MainScale=(SheerAxis=SHEER_ZX)\n    PostScale=(SheerAxis=SHEER_ZX)\n{}{rotation}    \
             Begin Brush Name=Model{number}\n       Begin PolyList\n{}       End PolyList\n    End Brush\n    \
             Brush=Model'MyLevel.Model{number}'\n    Name=Brush{number}\nEnd Actor\n",
            common_properties("Brush", rng),
            polygons(rng),
        );
        let lights = [2 * number, 2 * number + 1].map(|light| {
            let properties = common_properties("Light", rng);
            format!("Begin Actor Class=Light Name=Light{light}\n{properties}    LightRadius=32\n    Name=Light{light}\nEnd Actor\n")
        });
        brush + &lights.concat()
    })
}

pub fn huge_brush(size: usize) -> String {
    filled(size, "Begin PolyList\n", "End PolyList\n", |_, rng| polygons(rng))
}

pub fn huge_line(size: usize) -> String {
    filled(size, "[Sparks]\nCollisionPlanes=(", "(Z=1))\n", |_, rng| {
        format!("(W={:.6},X=0.600000,Y=0.000000,Z=0.800000),", rng.f64() * 1000.0)
    })
}

fn literal_lines(size: usize, opening: &str, closing: &str, z: u8) -> String {
    filled(size, opening, closing, |index, rng| {
        format!("CollisionPlanes({index})=(Z={z},W={})\n", rng.u8(..))
    })
}

pub fn ini_lines(size: usize) -> String {
    literal_lines(size, "[Sparks]\n", "", 1)
}

pub fn long_normals(size: usize) -> String {
    literal_lines(size, "[Sparks]\n", "", 5)
}

pub fn class_of_literals(size: usize) -> String {
    literal_lines(size, "class Sparks extends Emitter;\ndefaultproperties\n{\n", "}\n", 1)
}

pub fn csv(size: usize) -> String {
    filled(size, "x,y,z,w\n", "", |_, rng| format!("0,0,1,{}\n", rng.u8(..)))
}

pub fn json(size: usize) -> String {
    let record = |w: u8| format!(r#"{{"x":0,"y":0,"z":1,"w":{w}}}"#);
    filled(size, "[", &(record(0) + "]"), |_, rng| record(rng.u8(..)) + ",")
}

/// The records of a level as `import` writes them, with every field, over and over.
pub fn written_json(size: usize) -> String {
    let import = uplane::import::read("Level.t3d", level(1 << 20).into_bytes()).unwrap();
    let written = |copies: usize| {
        let mut writer = Writer::new(Vec::new(), Format::Json);
        for _ in 0..copies {
            writer.write(import.records()).unwrap();
        }
        String::from_utf8(writer.finish().unwrap()).unwrap()
    };
    written(size.div_ceil(written(1).len()))
}

/// Every byte of it is a token.
const DENSE_STATEMENT: &str = "A=B+C*A-(B/C);";

pub fn dense_functions(size: usize) -> String {
    filled(size, "class Dense extends Object;\n", "", |number, _| {
        format!("function F{number}(){{local float A,B,C;{}}}\n", DENSE_STATEMENT.repeat(15))
    })
}

pub fn dense_function(size: usize) -> String {
    let opening = "class Dense extends Object;\nfunction F(){local float A,B,C;";
    filled(size, opening, "}\n", |_, _| DENSE_STATEMENT.to_owned())
}

/// A class with variables, commented functions and defaults, which extends an earlier one.
pub fn class(number: usize, size: usize) -> String {
    let parent = if number == 0 { "Object".to_owned() } else { format!("Class{}", number / 4) };
    let header = format!(
        "class Class{number} extends {parent};\n\nvar vector Aim{number};\nvar plane Ground{number};\n"
    );
    let defaults = format!(
        "defaultproperties\n{{\n\tGround{number}=(X=0,Y=0,Z=1,W=2)\n\tAim{number}=(X=1.000000)\n}}\n"
    );
    filled(size, &header, &defaults, |function, rng| {
        format!(
            "\n// Moves towards the target, and slows down near it. The caller checks the line of sight.\n\
             simulated function float Approach{function}(Class0 Other, float DeltaTime, out vector Dir)\n{{\n\
             \tlocal int i;\n\tlocal float Dist;\n\n\
             \tif (Other == None || Other.Ground0.W < {}.0)\n\t\treturn 0.0;\n\
             \tDir = Normal(Other.Aim0 - Aim{number});\n\
             \tfor (i = 0; i < 4; i++)\n\t{{\n\t\t// Further targets count for less.\n\
             \t\tDist += (Dir dot Aim0) * DeltaTime / (i + 1);\n\t}}\n\
             \tLog(\"Distance is \" $ Dist);\n\treturn FMin(Dist, 512.0);\n}}\n",
            rng.u8(..)
        )
    })
}
