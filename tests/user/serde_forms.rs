//! The containers through serde. `guide/` has the cases that are held against real Go.

use std::fmt::Debug;

use gogrow::slices::{GoElem, GoSlice, GoVec, SyncGoSlice};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, GoElem, Serialize, Deserialize)]
struct Id(i64);

/// Form 1, which gogrow 0.3.0 wrote, is that of an optional `Vec`.
fn opens_in_every_format<T>(items: &[T])
where
    T: GoElem + Debug + PartialEq + Serialize + DeserializeOwned,
{
    for old in [None, Some(&items[..0]), Some(items)] {
        let binary = postcard::to_allocvec(&old).unwrap();
        let opened: [GoSlice<T>; 3] = [
            serde_json::from_str(&serde_json::to_string(&old).unwrap()).unwrap(),
            ron::from_str(&ron::to_string(&old).unwrap()).unwrap(),
            postcard::from_bytes(&binary).unwrap(),
        ];
        for slice in opened {
            assert_eq!(
                (slice.is_nil(), slice.to_vec()),
                (old.is_none(), old.unwrap_or_default().to_vec())
            );
            assert_eq!(postcard::to_allocvec(&slice).unwrap(), binary);
            let from_json: GoVec<T> =
                serde_json::from_str(&serde_json::to_string(&slice).unwrap()).unwrap();
            let from_ron: GoVec<T> = ron::from_str(&ron::to_string(&slice).unwrap()).unwrap();
            assert!(slice == *from_json && slice == *from_ron);
        }
    }
}

#[test]
fn what_an_earlier_release_wrote_opens_whole() {
    opens_in_every_format(&[0u8, 200, 255, 7]);
    opens_in_every_format(&['a', '7', '世', '\0']);
    opens_in_every_format(&[i64::MIN, 0, i64::MAX]);
    opens_in_every_format(&[u64::MAX]);
    opens_in_every_format(&[0.1f32, -2.0, 1e30]);
    opens_in_every_format(&[0.1f64, 3.0]);
    opens_in_every_format(&[true, false]);
    opens_in_every_format(&["AQID".to_owned(), "\n".into(), "".into()]);
    opens_in_every_format(&[(), ()]);
    opens_in_every_format(&[Id(1), Id(2)]);
    opens_in_every_format(&[(1u8, 'x')]);
    opens_in_every_format(&[GoSlice::<i8>::from([1]), GoSlice::nil()]);
}

#[test]
fn a_missing_field_is_nil_and_a_string_may_be_borrowed() {
    #[derive(Deserialize)]
    struct Message<'input> {
        key: SyncGoSlice<u8>,
        #[serde(borrow)]
        words: GoSlice<&'input str>,
    }
    let message: Message = serde_json::from_str(r#"{"words":["a",null]}"#).unwrap();
    assert!(message.key.is_nil() && message.words == ["a", ""]);
}

#[test]
fn what_go_refuses_or_a_char_cannot_hold_is_an_error() {
    fn refusal<T: GoElem + DeserializeOwned>(text: &str) -> String {
        serde_json::from_str::<GoSlice<T>>(text).err().unwrap().to_string()
    }
    assert!(refusal::<u8>(r#""AQ""#).contains("no base64"));
    assert!(refusal::<u8>("[256]").contains("expected u8"));
    assert!(refusal::<i8>(r#""AQID""#).contains("expected a sequence"));
    assert!(refusal::<i64>("[1.5]").contains("expected i64"));
    assert!(refusal::<char>("[55296]").contains("use `i32`"));
}
