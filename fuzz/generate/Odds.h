// Every probability of the generator. A lone number is a percentage; a number
// in a table of Weighted is relative to the others there.
#pragma once

#include "fuzz/case/Features.h"
#include "fuzz/generate/Random.h"

namespace abismith::model::odds {

/// A case dwells on one theme, because a bug needs a few things at once and is
/// hidden by most others.
struct Theme {
  unsigned CXX;
  /// A record has special members chosen one by one.
  unsigned Quirky;
  /// A record is a class that minds its address and its lifetime.
  unsigned Lifelike;
  /// The result is too big for registers.
  unsigned Large;
  /// The body or the destination is not the simplest; see Scenario.
  unsigned Scenario;
  /// The arguments start with enough scalars to use up the registers.
  unsigned Crowded;
  unsigned MaxArguments;
  /// Scale the odds of the spices of C and of C++.
  unsigned CSpice, CXXSpice;
};

// clang-format off
inline constexpr Weighted<Theme> Themes[] = {
  // C++ Quirky Lifelike Large Scenario Crowded Arguments Spices
  {{ 25,    0,      0,      2,     8,      35,       4,   100,  20}, 44}, // Classification
  {{100,   35,      4,      4,    30,      12,       2,    40, 100}, 20}, // Classes
  {{100,    8,     65,     10,    75,       5,       2,    15,  45}, 14}, // Lifetimes
  {{ 50,    2,      0,     80,    90,       8,       2,    50,  15}, 22}, // Return slots
};
// clang-format on
inline constexpr unsigned CXX20 = 50;

/// A spice is on offer in a few cases and there used freely, which combines it
/// with itself and keeps it out of the way elsewhere.
struct Spice {
  Feature Is;
  unsigned Offered, Used;
};
inline constexpr Spice CSpices[] = {
    {Feature::Union, 28, 55},
    {Feature::Empty, 16, 40},
    {Feature::Vector, 24, 60},
    {Feature::Complex, 6, 45},
    {Feature::Enum, 3, 40},
    {Feature::ScopedEnum, 22, 50},
    {Feature::BitField, 10, 45},
    {Feature::UnnamedBitField, 4, 30},
    {Feature::ZeroWidthBitField, 4, 25},
    {Feature::OversizedBitField, 8, 30},
    {Feature::ZeroLengthArray, 6, 30},
    {Feature::FlexibleArray, 2, 60},
    {Feature::Packed, 14, 50},
    {Feature::PragmaPack, 5, 50},
    {Feature::Aligned, 10, 30},
    {Feature::Atomic, 2, 40},
    {Feature::ConstMember, 4, 30},
    {Feature::VolatileMember, 5, 35},
    {Feature::Variadic, 18, 100},
    {Feature::TargetAVX, 16, 100},
};
inline constexpr Spice CXXSpices[] = {
    {Feature::Base, 60, 70},
    {Feature::VirtualBase, 14, 60},
    {Feature::Empty, 30, 35},
    {Feature::NoUniqueAddress, 45, 40},
    {Feature::Constructor, 30, 50},
    {Feature::MutableMember, 10, 45},
    {Feature::DefaultInitialiser, 10, 40},
    {Feature::TemplateConstructor, 10, 50},
    {Feature::Constrained, 6, 50},
    {Feature::Polymorphic, 6, 40},
    {Feature::TrivialABI, 6, 60},
    {Feature::SmallString, 12, 50},
    // Its header costs as much as a hundred cases.
    {Feature::StdString, 3, 60},
};

/// A case draws most of its scalars from a palette of a few, which makes
/// homogeneous aggregates and tail padding common.
inline constexpr Weighted<unsigned> PaletteSizes[] = {
    {1, 15}, {2, 50}, {3, 35}};
inline constexpr unsigned OffPalette = 10, FloatingPalette = 18;
inline constexpr Weighted<Scalar> Scalars[] = {
    {Scalar::Int, 40},         {Scalar::LongLong, 15},
    {Scalar::SChar, 25},       {Scalar::Short, 20},
    {Scalar::UChar, 12},       {Scalar::Double, 50},
    {Scalar::Float, 60},       {Scalar::UInt, 6},
    {Scalar::Long, 15},        {Scalar::ULong, 3},
    {Scalar::UShort, 6},       {Scalar::Char, 8},
    {Scalar::Bool, 8},         {Scalar::Pointer, 8},
    {Scalar::LongDouble, 14},  {Scalar::Int128, 8},
    {Scalar::UInt128, 2},      {Scalar::Float128, 8},
    {Scalar::Float16, 14},     {Scalar::BFloat16, 6},
    {Scalar::BitInt, 4},       {Scalar::UBitInt, 3},
    {Scalar::NullPointer, 2},  {Scalar::FieldPointer, 2},
    {Scalar::MethodPointer, 4}};
/// Widths of _BitInt and of oversized bit-fields, at the edges of words.
inline constexpr unsigned Widths[] = {2,   7,   8,   9,   17, 24, 31,
                                      32,  33,  48,  63,  64, 65, 96,
                                      127, 128, 128, 129, 200};
inline constexpr Weighted<unsigned> VectorBytes[] = {
    {2, 4}, {4, 14}, {8, 22}, {16, 26}, {32, 34}, {64, 4}};
inline constexpr unsigned OneLane = 8;
/// The underlying types of enumerations.
inline constexpr Scalar EnumBases[] = {Scalar::SChar, Scalar::UChar,
                                       Scalar::Short, Scalar::UShort,
                                       Scalar::Int,   Scalar::ULong};
inline constexpr Weighted<unsigned> Alignments[] = {
    {2, 5}, {4, 10}, {8, 25}, {16, 40}, {32, 15}, {64, 5}};
inline constexpr Weighted<unsigned> Packings[] = {
    {1, 50}, {2, 25}, {4, 20}, {8, 5}};

/// Records stay small, where conventions have most of their rules.
inline constexpr unsigned RecordSlot = 68, NestedRecord = 22,
                          NestedInUnion = 45;
inline constexpr Weighted<unsigned> MemberCounts[] = {
    {1, 32}, {2, 42}, {3, 18}, {4, 6}, {5, 2}};
/// A record only wraps a scalar or a vector.
inline constexpr unsigned LoneLeaf = 8;
/// A record is made word by word, as conventions see it, with this in a word.
inline constexpr unsigned WordByWord = 16;
enum class Word { Full, Lone, Bytes, Blank };
inline constexpr Weighted<Word> Words[] = {
    {Word::Full, 45}, {Word::Lone, 20}, {Word::Bytes, 25}, {Word::Blank, 10}};
/// A record that fits no registers is drawn again, up to this many times.
inline constexpr unsigned Redraws = 2;
/// A union has an array that spans its other members, and so their padding.
inline constexpr unsigned SpanningArray = 45;
/// Such a union also has a pair that starts with the array's element.
inline constexpr unsigned SpannedPair = 50;
/// A class starts with an empty base or member, as a tag or an allocator would.
inline constexpr unsigned Tagged = 12, TagAsMember = 70;
/// A packed class ends in a member that is not POD, and so is not packed.
inline constexpr unsigned PackedClassMember = 35;
/// A base ends in a byte and its derived class starts with one, which may move
/// into the base's tail padding.
inline constexpr unsigned ByteAtSeam = 45;
inline constexpr unsigned Array = 16, ArrayInUnion = 40;
inline constexpr Weighted<unsigned> Lengths[] = {
    {1, 18}, {2, 42}, {3, 20}, {4, 12}, {5, 3}, {7, 2}, {9, 2}, {17, 1}};
/// An empty record has no size even in C++, where others have a byte.
inline constexpr unsigned Sizeless = 12, WrappedSizeless = 50;
/// Arrays of empty records cost nothing, and so may be long.
inline constexpr unsigned LongEmptyArray = 40, MaxEmptyLength = 40;
/// A large result has this many more words, and now and then so many that it is
/// copied by a call of memcpy.
inline constexpr Weighted<unsigned> LargeWords[] = {
    {2, 30}, {3, 45}, {4, 20}, {20, 4}};
inline constexpr unsigned AlignedLarge = 15;
/// Of the uses of `packed` and `aligned`, those on a member and not a record.
inline constexpr unsigned OnMember = 25;
inline constexpr unsigned LongString = 25;

/// Quirky classes: each special member is declared this often, in these forms.
inline constexpr unsigned Declared = 25;
inline constexpr Weighted<Form> Forms[] = {{Form::Defaulted, 45},
                                           {Form::Deleted, 25},
                                           {Form::User, 22},
                                           {Form::DefaultedNonConst, 5},
                                           {Form::UserNonConst, 3}};
/// Lifelike classes.
inline constexpr Weighted<Form> LifelikeCopies[] = {{Form::User, 65},
                                                    {Form::Deleted, 24},
                                                    {Form::Implicit, 8},
                                                    {Form::UserNonConst, 3}};
inline constexpr Weighted<Form> LifelikeMoves[] = {
    {Form::Implicit, 56}, {Form::User, 40}, {Form::Deleted, 4}};
inline constexpr unsigned LifelikeDestructor = 70, SelfPointer = 50;

/// Signatures.
inline constexpr unsigned VoidResult = 12;
/// An argument repeats an earlier type, which costs no new definition.
inline constexpr unsigned RepeatedType = 22;
/// A scalar comes last, to show any register or stack slot that went astray.
inline constexpr unsigned Sentinel = 55;
/// A crowd is of integers or of doubles, and leaves few registers or none.
inline constexpr unsigned CrowdOfIntegers = 55, CrowdOfDoubles = 30;
inline constexpr Weighted<unsigned> CrowdSizes[] = {
    {3, 6}, {4, 20}, {5, 24}, {6, 16}, {7, 16}, {8, 12}, {9, 6}};
/// What follows a crowd is a record of words, perhaps the crowd's own; is
/// variadic, if any argument is; and competes with a hidden pointer.
inline constexpr unsigned WordsAfterCrowd = 55, LikeTheCrowd = 35,
                          ExtraAfterCrowd = 60, LargeBeforeCrowd = 30;
/// A record like a crowd of doubles is of another floating-point type.
inline constexpr unsigned OtherFloat = 60;
inline constexpr unsigned Tabled = 60;

/// Scenarios. These are percentages of a theme's Scenario.
inline constexpr unsigned OtherCall = 25, OtherSource = 45, Relayed = 18,
                          AbruptExit = 32, Scribble = 25, Looped = 8, Pure = 25;
/// These apply once a scenario has room for them.
inline constexpr unsigned Aliased = 55, Publish = 60, Caught = 25, Reread = 45,
                          OtherPath = 50;
/// A choice gets the companions that show its usual bugs; see Grammar::pair.
inline constexpr unsigned Paired = 50;
/// Bodies and destinations are equally likely, but for these, which the most
/// bugs need.
inline constexpr Weighted<Feature> Favourites[] = {
    {Feature::BodyNamed, 8},      {Feature::BodyZeroed, 4},
    {Feature::IntoAssigned, 7},   {Feature::IntoOverlap, 3},
    {Feature::IntoItself, 2},     {Feature::IntoPackedMember, 2},
    {Feature::IntoDelegate, 2},   {Feature::IntoAssignedBase, 3},
    {Feature::IntoOutOfRange, 2}, {Feature::IntoTwin, 2},
    {Feature::BodyQuotient, 2},   {Feature::CallWeak, 2},
    {Feature::ExitThrow, 5},      {Feature::ExitConstructor, 2},
    {Feature::SourceVariable, 2}};
/// The least weight and the least chance of what the policy requires.
inline constexpr unsigned RequiredWeight = 100, RequiredChance = 70;

/// The plain profile: structs of these scalars, from a pool that each run of
/// PoolSpan cases shares.
inline constexpr Scalar PlainScalars[] = {
    Scalar::Char, Scalar::Short, Scalar::Int,   Scalar::Long,
    Scalar::UInt, Scalar::Float, Scalar::Double};
inline constexpr unsigned PoolSpan = 256, PoolSize = 64;
inline constexpr unsigned PlainStruct = 46, PlainNested = 12,
                          PlainMaxMembers = 5, PlainMaxArguments = 10;

} // namespace abismith::model::odds
