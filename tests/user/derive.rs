//! `#[derive(GoElem)]`, and what users see for a type that is no element.

use std::cell::RefCell;
use std::rc::Rc;

use gogrow::go_type;
use gogrow::slices::{GoElem, GoSlice, GoVec};

use crate::support::user_crate::UserCrate;

#[test]
fn a_struct_has_the_layout_and_the_zero_value_of_its_fields() {
    #[derive(Clone, Debug, PartialEq, GoElem)]
    struct Named<'text> {
        ok: bool,
        id: i64,
        r#type: &'text str,
        end: Unit,
    }
    #[derive(Clone, Debug, PartialEq, GoElem)]
    struct Unit;
    #[derive(Clone, Debug, PartialEq, GoElem)]
    struct Tuple(u8, [i16; 3]);

    assert_eq!(Named::GO_TYPE, go_type!("struct{ ok bool; id int64; kind string; end struct{} }"));
    assert_eq!(Named::zero(), Named { ok: false, id: 0, r#type: "", end: Unit });
    assert_eq!(Tuple::GO_TYPE, go_type!("struct{ a byte; b [3]int16 }"));
    assert_eq!(Tuple::zero(), Tuple(0, [0; 3]));
}

#[test]
fn a_struct_may_be_generic_and_hold_itself() {
    #[derive(Clone, GoElem)]
    struct Tree<K, V = u8, const N: usize = 2>
    where
        K: Ord,
    {
        keys: [K; N],
        value: Option<Rc<V>>,
        children: GoSlice<Self>,
        parent: Option<Rc<RefCell<Tree<K, V, N>>>>,
    }
    #[derive(Clone, GoElem)]
    struct Owned<T: GoElem>(T, GoVec<Owned<T>>);
    #[derive(Clone)]
    struct NoElement;

    type Words = Tree<String, NoElement, 3>;
    assert_eq!(Words::GO_TYPE, go_type!("struct{ k [3]string; v *V; c []Tree; p *Tree }"));
    let Words { keys, value, children, parent } = Words::zero();
    assert!(keys == [""; 3] && value.is_none() && children.is_nil() && parent.is_none());

    assert_eq!(Owned::<i8>::GO_TYPE, go_type!("struct{ a int8; b []Owned }"));
    let Owned(number, children) = Owned::<i8>::zero();
    assert!(number == 0 && children.is_nil());
}

#[test]
fn it_works_under_another_name_of_the_dependency() {
    let main = "#![deny(warnings)]
        use grow::slices::{GoElem, GoPointee, GoSlice};
        trait Shape {}
        impl GoPointee for dyn Shape {}
        #[derive(Clone, GoElem)]
        struct Entry(Option<std::rc::Rc<dyn Shape>>, isize);
        fn main() {
            let Entry(shape, id) = Entry::zero();
            print!(\"{}\", GoSlice::<Entry>::nil().append(&vec![Entry(shape, id); 32]).cap());
        }";
    assert_eq!(UserCrate::new("grow", main).with_containers().run(&[]).printed(), "37");
}

#[test]
fn a_type_that_is_no_element_gets_advice() {
    let main = "use gogrow::slices::*; use std::rc::Rc;
        trait Shape {}
        #[derive(Clone)] struct Plain;
        #[derive(Clone, GoElem)] struct Holder { id: i64,
            bytes: Vec<u8> }
        #[derive(Clone, GoElem)] enum Color { Red }
        fn main() {
            GoSlice::<Plain>::nil().push(Plain);
            GoSlice::<Option<Rc<dyn Shape>>>::nil().push(None);
            let _ = GoVec::<Option<Rc<dyn Fn()>>>::make(1, 1);
        }";
    UserCrate::new("gogrow", main).with_containers().run(&[]).assert_refused(&[
        "which Go type `Vec<u8>` stands for\n --> src/main.rs:5:20",
        "can be derived only for a struct",
        "which Go type `Plain` stands for",
        "add `#[derive(Clone, GoElem)]`",
        "add `impl GoPointee for dyn Shape {}`",
        "a pointer to `dyn Fn()` stands for",
        "`Option<Rc<Box<dyn Fn()>>>`",
    ]);
}

#[test]
fn only_users_of_the_containers_build_the_derive() {
    let builds_it =
        |user: UserCrate| user.cargo("tree --format={f}", &[]).printed().contains("derive");
    assert!(!builds_it(UserCrate::new("gogrow", "")));
    assert!(builds_it(UserCrate::new("gogrow", "").with_containers()));
}
