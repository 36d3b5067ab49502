//! The primitives of the package format, for writing.

#[derive(Clone, Default)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    pub fn filler(&mut self, count: usize) -> &mut Self {
        self.raw(&vec![0xA5; count])
    }

    pub fn ints(&mut self, numbers: &[i32]) -> &mut Self {
        numbers.iter().fold(self, |bytes, number| bytes.raw(&number.to_le_bytes()))
    }

    pub fn floats(&mut self, numbers: &[f32]) -> &mut Self {
        numbers.iter().fold(self, |bytes, number| bytes.raw(&number.to_le_bytes()))
    }

    pub fn compacts(&mut self, numbers: &[i32]) -> &mut Self {
        for &number in numbers {
            let mut rest = number.unsigned_abs() >> 6;
            self.0.push(
                (number.unsigned_abs() & 63) as u8
                    | u8::from(number < 0) << 7
                    | u8::from(rest > 0) << 6,
            );
            while rest > 0 {
                self.0.push((rest & 127) as u8 | u8::from(rest > 127) << 7);
                rest >>= 7;
            }
        }
        self
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.compacts(&[text.len() as i32 + 1]).raw(text.as_bytes()).raw(&[0])
    }
}
